"""In any client, a note that is sent again is whole, though the quoted answer shows it too."""

import pytest

from bot.commands.from_hosts.lines import read_text
from bot.commands.order import answer
from bot.daemon.wording import keep_words
from bot.mail.outbox import quotable
from bot.render.layout import lay_out
from bot.render.voice import Voice
from bot.store.models import OutboxRow
from tests.support.clients import CLIENTS, quoting_html
from tests.support.parsing import own_words_of

LINES = ["Welcome back to the table, everyone!", "", "Ann goes for her third win in a row tonight."]
WORDS = "\n".join(LINES)


@pytest.mark.parametrize("client", CLIENTS, ids=lambda client: client.__name__)
def test_a_note_that_is_sent_again(client):
    answers = [answer("note_not_kept", command="open", lines=LINES)]
    episode = {"title": "Net Poker", "number": 1}
    facts = {"answers": answers, "welcome": False, "episode": episode, "bot_name": "Buzzpost"}
    letter, row = lay_out(Voice(), "desk", facts), OutboxRow(token="abcdefgh2345")
    keep_words(row, letter.subject, letter.text, letter.html)
    typed = f"open net-poker\nnote: {WORDS}\n\nCheers,\nPat"
    for raw in filter(None, [client(typed, letter.text), quoting_html(client, typed, letter.html)]):
        found = read_text(own_words_of(raw, quotable(row.subject, row.text)), ["Pat Lee"]).requests
        assert [each.words for each in found] == ["net-poker", f": {WORDS}"]
