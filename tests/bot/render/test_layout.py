"""The two parts of every kind of mail."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from email import message_from_bytes, policy

import pytest
from selectolax.lexbor import LexborHTMLParser

from bot.config import Bot
from bot.mail.outgoing import compose
from bot.reading.body.lines import words_in
from bot.reading.body.markup import text_of_html
from bot.reading.moves import read_moves
from bot.referee.turn_moves import asks_as_facts
from bot.render.samples import ADDRESS, TAG, samples
from bot.render.voice import Voice
from bot.store.models import OutboxRow
from rules.engine.asks import Bet, CardChoice, Choice, Picks, Quiz, Response, TossUp, Wager
from rules.shows import SHOWS
from tests.support.letters import buttons, each_kind

BOT = Bot(address="buzzpost@example.org", hosts="host@example.org", list="show@example.org")
TAGS = set("html head meta title body div table tbody tr td th h1 h2 p br b i span a ul li".split())
STYLES = set(
    """background border border-bottom border-left border-radius border-top border-width color
    display font-family font-size font-weight line-height margin margin-right margin-top max-width
    min-width padding padding-left padding-top text-align text-decoration white-space
    word-break""".split()
)
HOSTILE = [
    '<script>alert(1)</script><a href="https://example.org/">x</a>',
    '"><img src=x> &amp; <!-- body -->',
    "{{ 7 * 191 }} {% raw %} **b** [b]c[/b]",
    "* one\n\n-- \r\n== two ==\u2028Bcc: x@example.org",
    "\ue0001(<hr>\ue0001|x\ue0001) <li>",
    "=?utf-8?q?a=0ABcc:_x@example.org?=",
]


def wire(letter):
    row = OutboxRow(recipient="a@example.org", message_id="<1@example.org>", token="abcdefgh2345")
    row.subject, row.text = letter.subject, letter.text
    return compose(row, BOT, datetime(2030, 1, 1, tzinfo=UTC), letter.html)


def elements(html):
    return [node.tag for node in LexborHTMLParser(html).css("*")]


def asking(*asks):
    sample, _ = each_kind()["net-poker-turn-cut"]
    named = {f"q{n}": ask for n, ask in enumerate(asks)}
    return named, replace(sample, facts=sample.facts | {"asks": asks_as_facts(named, {})}).letter()


def test_the_html_says_all_that_the_text_says():
    for kind, (_, letter) in each_kind().items():
        shown = iter(words_in(text_of_html(letter.html)))
        assert all(word in shown for word in words_in(letter.text)), kind
        assert "\ue000" not in letter.subject + letter.text + letter.html
        assert not re.search(r"<\w|&\w+;", letter.text), kind


def test_the_html_is_plain_enough_for_any_client():
    for kind, (_, letter) in each_kind().items():
        assert set(elements(letter.html)) <= TAGS, kind
        assert not re.search(r"https?:|url\(|src=|class=", letter.html), kind
        page = LexborHTMLParser(letter.html)
        assert page.css_first("body > div").attributes["lang"] == "en"
        for node in page.css("[style]"):
            styles = {rule.partition(":")[0] for rule in node.attributes["style"].split(";")}
            assert styles <= STYLES, kind
        for table in page.css("table"):
            assert table.attributes.get("role") == "presentation" or table.css("th[scope]"), kind


def test_a_card_has_its_suit_and_its_spoken_name():
    event = {"kind": "deuce_found", "fields": {"seat": 1, "number": 3, "card": "QH"}}
    voice = Voice("net-poker", {"1": "Ann"})
    card = LexborHTMLParser(voice.events_as_html([event])).css_first("[role=img]")
    assert (card.text(), card.attributes["aria-label"]) == ("Q♥", "queen of hearts")
    assert voice.event(event) == "Ann picks 3, and it's the Q♥!"
    assert type(voice.event(event)) is str


def test_a_turn_opens_with_what_happened_and_what_to_do():
    _, letter = each_kind()["net-poker-turn-exchange"]
    first = letter.text.splitlines()[0]
    assert first.startswith("You turned up ")
    assert first.endswith("keep your hand or trade cards, by Friday 4 January, 18:00 UTC.")


def test_the_voice_varies_between_mails_but_not_within_one():
    sample, letter = each_kind()["net-poker-turn-cut"]
    assert wire(sample.letter()) == wire(letter)
    voices = (replace(sample.voice, seed=seed) for seed in range(12))
    assert len({replace(sample, voice=voice).letter().text for voice in voices}) >= 3


def test_each_button_of_every_show_is_a_different_whole_move():
    pressed = 0
    for kind, (sample, letter) in each_kind().items():
        if sample.template == "open_call":  # its button is a blank sheet
            continue
        moves = []
        for _, address, subject, body in buttons(letter.html) if sample.asks else ():
            assert address == ADDRESS
            assert subject.endswith(TAG)
            reading = read_moves(body, sample.asks)
            assert len(reading.moves) == 1, (kind, body)
            assert not reading.problems, (kind, body)
            assert reading.moves not in moves, (kind, body)
            moves.append(reading.moves)
        pressed += len(moves)
    assert pressed > 40


OPTIONS = ("Oslo & Co?", "Rome")
ANSWERS = [Response("A"), Response("B"), Response(passed=True)]


@pytest.mark.parametrize(
    ("ask", "moves"),
    [
        (Choice(("stand", "hit")), ["stand", "hit"]),
        (Choice(("A", "I", "K")), ["A", "I", "K"]),
        (Choice(("Pets", "1984"), (2, 5)), ["Pets", "1984"]),
        (CardChoice(("AS", "JOKER")), [1, 2]),
        (Picks(1, 7, 9), [(7,), (8,), (9,)]),
        (Wager(5, 5, on=("red", "black")), [Bet(5, "red"), Bet(5, "black")]),
        (Quiz("Which?", OPTIONS), ANSWERS),
        (TossUp("Which?", OPTIONS), ANSWERS),
        (Picks(1, 1, 24), []),
        (Quiz("Which?"), []),
    ],
)
def test_a_button_writes_its_move(ask, moves):
    asks, letter = asking(ask)
    readings = [read_moves(body, asks) for *_, body in buttons(letter.html)]
    assert [(r.moves, r.problems) for r in readings] == [({"q0": move}, ()) for move in moves]


def test_a_toss_ups_button_leaves_room_for_the_buzz():
    asks, letter = asking(TossUp("Which?", OPTIONS))
    *_, body = next(buttons(letter.html))
    assert read_moves(body + "42", asks).moves == {"q0": Response("A", 42)}


@pytest.mark.parametrize("text", HOSTILE)
def test_a_name_stays_text(text):
    show = SHOWS["high-survivor"]
    pairs = zip(samples(show, names=[text]), samples(show, names=["Zed"]), strict=True)
    for odd, usual in {odd.kind: (odd, usual) for odd, usual in pairs}.values():
        letter, model = odd.letter(), usual.letter()
        assert elements(letter.html) == elements(model.html)
        assert letter.text == model.text.replace("Zed", " ".join(text.splitlines()))
        sent, expected = (message_from_bytes(wire(x), policy=policy.SMTP) for x in (letter, model))
        assert sent.keys() == expected.keys()
        assert len(sent["Subject"].splitlines()) == 1


@pytest.mark.parametrize("text", HOSTILE)
def test_a_question_an_option_and_an_answer_stay_text(text):
    def worded(words):
        closed = {"question": words, "seat": 1, "answer": words, "right": False, "solution": words}
        event = {"kind": "unopposed_closed", "fields": closed}
        story = Voice(None, {"1": "Ann"}).events_as_html([event])
        letters = asking(Quiz(words, (words, "b"), words)), asking(Choice((words, "b")))
        return [story, *(letter.html for _, letter in letters)]

    for odd, usual in zip(worded(text), worded("word"), strict=True):
        assert elements(odd) == elements(usual)
        assert " ".join(text.split()) in " ".join(LexborHTMLParser(odd).text().split())


@pytest.mark.parametrize(
    ("events", "has_html", "is_whole"),
    [(600, True, True), (1500, False, True), (3000, False, False)],
)
def test_a_long_mail_sheds_its_drawings_then_its_html_then_its_middle(events, has_html, is_whole):
    sample, _ = each_kind()["net-poker-turn-cut"]
    found = {"kind": "deuce_found", "fields": {"seat": 1, "number": 3, "card": "2H"}}
    letter = replace(sample, facts=sample.facts | {"news": [found] * events}).letter()
    assert len(wire(letter)) < 80_000
    assert (letter.html is not None) == has_html
    assert (letter.text.count("picks 3") == events) == is_whole
    assert "Say how many cards deep to cut" in letter.text
