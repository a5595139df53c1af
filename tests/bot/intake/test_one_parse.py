"""A mail's body is parsed once, however many stages look at it."""

import pytest

from bot.commands.attachments import read_attachments
from bot.reading import parsed as parsing
from bot.reading.body.limits import MOST_PARTS
from bot.reading.moves import is_thanks
from bot.simulate.demo.studio import HOST
from bot.simulate.demo.writing import reply_to
from tests.support.parsing import parsed
from tests.support.season import ANN

SHEET = "question,answer\nThe capital of Peru?,Lima\n"


@pytest.fixture
def parses(monkeypatch):
    calls = []
    for name in ("parse_body", "QuotedText"):

        def counted(*args, name=name, real=getattr(parsing, name)):  # noqa: B008
            calls.append(name)
            return real(*args)

        monkeypatch.setattr(parsing, name, counted)
    return calls


async def test_a_move_a_remark_and_a_hosts_file_are_each_parsed_once(seated, parses):
    for words in ("1. walrus, 7", "1. tuba, 8\nstatus", "When is the next game?"):
        parses.clear()
        await seated.reply(ANN, words)
        assert parses == ["parse_body", "QuotedText"]
    parses.clear()
    mail = reply_to(seated.last(HOST), HOST, "Here you are.", seated.store.clock.now())
    mail.add_attachment(SHEET, filename="capitals.csv")
    await seated.studio.send(mail)
    assert parses == ["parse_body", "QuotedText"]


def with_files(*names):
    parts = (
        f'--b\nContent-Disposition: attachment; filename="{name}"\n\n{SHEET}' for name in names
    )
    return parsed(f"Content-Type: multipart/mixed; boundary=b\n\n{''.join(parts)}--b--".encode())


@pytest.mark.parametrize("name", ["Café.csv", "=?utf-8?q?Caf=C3=A9.csv?="])
def test_a_files_name_is_decoded(name):
    [(found, imported)] = read_attachments(with_files(name))
    assert (found, len(imported.questions)) == ("Café.csv", 1)


async def test_a_host_hears_if_a_mail_has_too_many_parts_to_import(season):
    mail = reply_to(season.last(HOST), HOST, "Here you are.", season.store.clock.now())
    for number in range(MOST_PARTS):
        mail.add_attachment(SHEET, filename=f"{number}.csv")
    await season.studio.send(mail)
    assert "Your mail: I imported nothing" in season.text(HOST)


@pytest.mark.parametrize(
    ("words", "only_thanks"),
    [
        ("Thanks!", True),
        ("Hi Hank,\n\nGot it, thank you so much 🙂\n\nBest regards,\nAnn Lee", True),
        ("Great, many thanks again", True),
        ("OK", False),
        ("Morning", False),
        ("Lima, thanks", False),
        ("Thanks, but why?", False),
        ("", False),
    ],
)
def test_thanks_are_told_from_what_may_answer_a_host(words, only_thanks):
    assert is_thanks(words, ["Ann Lee"]) is only_thanks
