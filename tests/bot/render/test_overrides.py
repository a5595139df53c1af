"""A host's own templates, and what `check` says of them."""

import shutil
from importlib.resources import files

import pytest

from bot.errors import UserError
from bot.setup import template_checks
from bot.setup.template_checks import inspect_folder
from rules.shows import SHOWS
from tests.support.letters import each_kind


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.setattr(template_checks, "SHOWS", {"poker-dice": SHOWS["poker-dice"]})

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path

    return write


def letter(kind, folder):
    return each_kind()[kind][0].letter(folder)


def test_one_macro_changes_both_parts_and_leaves_the_rest(own):
    folder = own("mine.j2", "\ufeff{% macro ask_cut(ask) %}Chop <it> & see!{% endmacro %}")
    mail = letter("net-poker-turn-cut", folder)
    assert "Chop <it> & see!\nSay how many cards" in mail.text
    assert "Chop &lt;it&gt; &amp; see!" in mail.html
    assert inspect_folder(folder).verdict == "ok"


def test_a_file_replaces_a_mail(own):
    folder = own("mail/farewell.j2", "{% set subject %}Bye{% endset %}\nSo long.")
    mail = letter("quiz-farewell", folder)
    assert (mail.subject, mail.text) == ("Bye", "So long.\n")
    assert "<p>So long.</p>" in mail.html


def test_a_changed_drawing_loses_our_html_and_may_have_its_own(own):
    own("parts/drawings.j2", "{% macro draw_screen(shown) %}No screen today.{% endmacro %}")
    folder = own("x.html.j2", "{% macro heading(title) %}<h3>{{ title }}</h3>{% endmacro %}")
    mail = letter("net-poker-turn-picks", folder)
    assert "No screen today." in mail.html
    assert "<h3>Your move</h3>" in mail.html
    assert "== Your move ==" in mail.text


def test_a_copy_of_a_shared_file_leaves_a_shows_own_wording(own):
    folder = own("parts/betting.j2", "{% macro amount(n) %}{{ n }} beans{% endmacro %}")
    assert "beans" in letter("high-survivor-turn-over", folder).text
    assert "beans" not in letter("big-risk-turn-over", folder).text


def macro(head, body):
    return f"{{% macro {head} %}}\n{body}\n{{% endmacro %}}"


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("a.j2", macro("ask_bank(ask)", "{{ 1 + }}"), "line 2: unexpected"),
        ("a.j2", macro("ask_bank(ask)", "{{ ask | shout }}"), "line 2: No filter named 'shout'"),
        ("a.j2", macro("ask_bank(ask)", "{{ ask.colour }}"), "line 2: UndefinedError"),
        ("a.html.j2", macro("draw_dice(faces)", "{{ 1 // 0 }}"), "line 2: ZeroDivisionError"),
        ("a.j2", macro("desk_paused(e)", "{{ say.epsiode(e) }}"), "line 2: there is no macro"),
        ("a.j2", macro("desk_paused(e)", "{{ who }}"), "line 2: 'who' is undefined"),
        ("a.j2", macro("desk_paused()", "Paused."), "line 1: it must be desk_paused(e)"),
        ("mail/turn.j2", "Your move.", "line 1: it must set `subject`"),
        ("mail/page.html.j2", "<p>Hello", "line 1: it must hold <!-- body -->"),
        ("a.j2", "é".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_check_names_the_file_the_line_and_the_cause(own, name, text, fault):
    folder = own(name, text)
    with pytest.raises(UserError) as raised:
        inspect_folder(folder)
    assert any(str(folder / name) in x and fault in x for x in str(raised.value).splitlines())


def test_check_warns_of_what_would_never_be_used(own):
    own("a.j2", macro("fine_prnt()", "Have fun."))
    own("mail/trun.j2", "Your move.")
    own("turn.j2", "Your move.")
    finding = inspect_folder(own("b.j2.txt", ""))
    assert finding.verdict == "warning"
    assert "fine_prnt replaces no macro" in finding.words
    assert "trun.j2 replaces no file" in finding.words
    assert "turn.j2 holds no macro" in finding.words
    assert "b.j2.txt is not used" in finding.words


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("mail/round.j2", "{% set subject %}News{% endset %}\n{{ stories[0].nonesuch }}"),
        ("mine.j2", "{% macro home_game_teaser(game) %}\n{{ game.nonesuch }}{% endmacro %}"),
        ("mine.j2", "{% macro how_to_leave(reader) %}\n{{ reader.nonesuch }}{% endmacro %}"),
    ],
)
def test_check_tries_a_round_post(own, name, text):
    with pytest.raises(UserError, match=r"line 2.*nonesuch"):
        inspect_folder(own(name, text))


def test_check_finds_a_missing_folder(tmp_path):
    with pytest.raises(UserError, match="not a folder"):
        inspect_folder(tmp_path / "absent")


@pytest.mark.slow
def test_a_copy_of_our_own_templates_passes(tmp_path, own):
    shutil.copytree(str(files("bot.templates")), tmp_path, dirs_exist_ok=True)
    assert inspect_folder(tmp_path).verdict == "ok"
