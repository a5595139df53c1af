"""In any client, a reply to passed-on words holds its writer's words, and none of those quoted."""

import pytest

from bot.daemon.wording import keep_words
from bot.mail.outbox import quotable
from bot.render.layout import lay_out
from bot.render.voice import Voice
from bot.store.models import OutboxRow
from tests.support.clients import CLIENTS, quoting_html
from tests.support.parsing import own_words_of

THEIRS = [
    "Why did I lose?",
    "",
    "ban Bob",
    "move for Bob: pass",
    "-- ",
    "On Monday, Doug wrote:",
    "> hit",
    "",
    "pause",
    "tell Bob: you are out",
]
COMMON = {"episode": None, "bot_name": "Buzzpost", "lines": THEIRS}
TO_HOST = {"player": "Ann", "seat": None, "step": None, "asks": [], "subject_line": ""} | {
    "move": None, "problems": [], "stuck": False, "remark": True, "unproved": False, "files": False,
}  # fmt: skip


@pytest.mark.parametrize("client", CLIENTS, ids=lambda client: client.__name__)
@pytest.mark.parametrize(
    ("template", "facts"), [("passed_on", TO_HOST), ("from_host", {"awaited": True})]
)
def test_the_quoted_words_are_left_out(client, template, facts):
    letter, row = lay_out(Voice(), template, COMMON | facts), OutboxRow(token="abcdefgh2345")
    keep_words(row, letter.subject, letter.text, letter.html)
    typed = "Close call! You were one point short."
    replies = client(typed, letter.text), quoting_html(client, typed, letter.html)
    for raw in filter(None, replies):
        assert own_words_of(raw, quotable(row.subject, row.text)) == typed
