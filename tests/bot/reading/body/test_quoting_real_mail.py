"""Replies that quote the mail as it is really sent: either part, in every client's way."""

from functools import cache

import pytest

from bot.daemon.wording import keep_words
from bot.mail.outbox import quotable
from bot.reading.moves import read_moves
from bot.render.samples import TAG
from bot.store.models import OutboxRow
from rules.engine.codec import dump_asks
from tests.support.clients import CLIENTS, converted, gmail, outlook_desktop, quoting_html, yahoo
from tests.support.letters import each_kind
from tests.support.parsing import own_words_of, read_mail
from tests.support.sweeps import sweep

SHARES = 7


@cache
def sent(kind):
    _, letter = each_kind()[kind]
    row = OutboxRow(token=TAG, facts={})
    keep_words(row, letter.subject, letter.text, letter.html)
    return quotable(row.subject, row.text)


def replies(client, typed, letter):
    yield "text", client(typed, letter.text)
    yield "converted", client(typed, converted(letter.html))
    if raw := quoting_html(client, typed, letter.html):
        yield "html", raw


def share_of(client):
    """Every client gets a share of the kinds, and every kind gets at least two clients."""
    return sorted(each_kind().items())[CLIENTS.index(client) % SHARES :: SHARES]


@pytest.mark.parametrize("client", sweep(CLIENTS, 3))
def test_a_quote_alone_is_not_theirs(client):
    for kind, (sample, letter) in share_of(client):
        for part, raw in replies(client, "", letter):
            assert own_words_of(raw, sent(kind), sample.asks) == "", (kind, part)


@pytest.mark.parametrize("client", sweep(CLIENTS, 3))
def test_our_own_example_typed_beside_the_quote_is_a_move(client):
    for kind, (sample, letter) in share_of(client):
        typed = sample.voice["example"](dump_asks(sample.asks)) if sample.asks else "confirm"
        for part, raw in replies(client, typed, letter):
            if sample.asks:
                reading = read_mail(raw, sample.asks, {}, sent(kind))
                assert reading.moves, (kind, part)
                assert reading == read_moves(typed, sample.asks), (kind, part)
            else:
                assert own_words_of(raw, sent(kind)) == typed, (kind, part)


@pytest.mark.parametrize("client", [gmail, outlook_desktop, yahoo])
def test_an_answer_typed_inside_our_html(client):
    kind = "net-poker-turn-quiz"
    sample, letter = each_kind()[kind]
    top, question, rest = letter.html.partition("<b>1. ")
    html = top + question + rest.replace("</p>", "</p><p>D</p>", 1)
    reading = read_mail(quoting_html(client, "See below.", html), sample.asks, {}, sent(kind))
    assert [move.answer for move in reading.moves.values()] == ["D"]
