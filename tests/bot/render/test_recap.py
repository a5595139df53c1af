from unicodedata import normalize

import bbcode
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from bot.commands.from_hosts.run_lines import run_commands
from bot.commands.order import Order
from bot.render.recap import as_bbcode, as_markdown, recap
from bot.render.voice import Voice
from bot.shows import SHOWS
from rules.engine.chance import commitment
from tests.support.green_room import (
    HOSTILE_NAMES,
    HOSTILE_QUESTION,
    in_shell,
    open_entries,
    play,
)
from tests.support.season import newest_episode

MARKDOWN = MarkdownIt("gfm-like")
BBCODE = bbcode.Parser(replace_cosmetic=False, replace_links=False)
PIECES = [
    *"\\`*_{}[]()<>#+-.!|~=&;:@$^\"'/ 1a",
    *"[b] [/b] [url=x] [*] <b> &amp; &#35;".split(),
    *"http://a.org www.a.org a@b.org 1. 2) --- ``` //a.b".split(),
]
LINES = st.lists(st.sampled_from(PIECES), max_size=8).map("".join).map(str.strip).filter(bool)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def parsed(html):
    body = LexborHTMLParser(html).body
    return {node.tag for node in body.css("*")} - {"body"}, body.text()


@seeded
@given(LINES, LINES)
@example("a | b", "--- | ---")
@example("Title", "===")
@example("[a]: x.org", "ends with \\")
def test_any_lines_stay_text_in_markdown(first, second):
    html = MARKDOWN.render(f"{as_markdown(first)}\\\n{as_markdown(second)}")
    assert parsed(html) == ({"p", "br"}, f"{first}\n{second}\n")


@seeded
@given(LINES)
def test_any_line_stays_text_in_bbcode(line):
    tags, text = parsed(BBCODE.format(as_bbcode(line)))
    assert (tags, normalize("NFKC", text)) == (set(), line)


async def test_hostile_words_stay_text_in_both_recaps(store):
    def both(work):
        episode = play(work, "net-poker", HOSTILE_NAMES, lambda s: s.number > 2, hostile=True)
        return (
            recap(work, episode, "markdown"),
            recap(work, episode, "bbcode"),
            episode.secret,
            episode.terms,
        )

    markdown, forum, secret, terms = await store.run(both)
    for html, ours in (
        (MARKDOWN.render(markdown), {"h1", "h2", "p", "br", "ul", "li", "em", "code"}),
        (BBCODE.format(forum), {"strong", "u", "br", "ul", "li", "em", "code"}),
    ):
        tags, text = parsed(html)
        text = normalize("NFKC", text)
        assert tags == ours
        assert html.count("<li>") == len(HOSTILE_NAMES)
        assert all(name in text for name in HOSTILE_NAMES)
        assert " ".join(HOSTILE_QUESTION.split()) in text
        assert "</p><a href=x>a</a> - [i]a[/i] _a_ ~~a~~" in text
        assert commitment(secret, terms) in text
        assert secret not in text
    assert "<" not in markdown + forum
    assert markdown.count("\n## ") == 1


@pytest.mark.slow
async def test_every_show_has_a_recap(store):
    def told(work, show):
        episode = play(work, show)
        return recap(work, episode, "markdown"), episode.secret

    for name, show in SHOWS.items():
        markdown, secret = await store.run(told, name)
        _, text = parsed(MARKDOWN.render(markdown))
        assert text.startswith(f"{show.title} #1\n")
        assert ("Newcomer" if name == "quiz" else "Ann") in text
        assert secret in text


async def test_the_command_finds_the_episode_and_the_format(store):
    def first_line(work, command):
        return Voice()["events"](run_commands(work, command, Order(""), []).answers).split("\n")[0]

    assert "nothing to recap" in await store.run(first_line, "recap")
    for show in ("high-survivor", "high-survivor", "top-up-blackjack"):
        await store.run(play, show)
    await store.run(open_entries, "high-survivor")
    for command, begins in {
        "recap": r"# Top-Up Blackjack \#1",
        "Recap the latest episode in BBCode, please": "[b][u]Top-Up Blackjack #1",
        "recap high survivor": r"# High Survivor \#2",
        "recap high-survivor 1 markdown": r"# High Survivor \#1",
        "recap bb code High Survivor #1": "[b][u]High Survivor #1",
        "recap high-survivor 9": "There is no High Survivor #9.",
        "recap big-risk": "No episode of The Big Risk has been played",
    }.items():
        assert (await store.run(first_line, command)).startswith(begins), command
    assert "html" in await store.run(first_line, "recap high-survivor 1 html")


async def test_the_shell_prints_the_recap_and_nothing_else(store, tmp_path):
    expected = await store.run(
        lambda w: recap(w, play(w, "high-survivor", HOSTILE_NAMES), "bbcode")
    )
    assert await in_shell(tmp_path, "host", "recap", "bbcode") == (0, f"{expected}\n")


async def test_a_mail_carries_the_recap_unchanged(seated):
    mailed = await seated.command("recap net-poker 1 markdown")
    expected = await seated.store.run(lambda work: recap(work, newest_episode(work), "markdown"))
    assert expected in mailed
