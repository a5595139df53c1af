"""The vectors in docs/playing/fairness.md, from the engine and from the page's own words."""

import hashlib
import re

from bot.fairness.format import Mixed
from rules.engine.chance import Chance, commitment, episode_key
from tests.support.paths import ROOT
from tests.support.recipe import below, mac, shuffle, words
from tests.support.records import check, record

PAGE = (ROOT / "docs/playing/fairness.md").read_text()
SECRET, COMMITMENT, ENTRIES, KEY, *VECTORS, WITH_TERMS = re.findall(
    r"`([^`]+)` \|$", PAGE.partition("### Test vectors")[2], re.MULTILINE
)
DECK = ["9S", "10S", "JS", "QS", "KS", "AS"]


def as_written(*values):
    return [" ".join(value) if isinstance(value, list | tuple) else str(value) for value in values]


def test_the_page_gives_its_vectors():
    assert hashlib.sha256(bytes.fromhex(SECRET)).hexdigest() == COMMITMENT
    assert hashlib.sha256(bytes.fromhex(SECRET) + b'{"number":1}').hexdigest() == WITH_TERMS
    assert mac(SECRET, ENTRIES.encode()) == KEY
    assert next(words("1/huge", KEY)) > 2**63
    seen = shuffle(DECK, words("1/deck", KEY))[2:4]
    unseen = shuffle([card for card in DECK if card not in seen], words("2/deck", KEY))
    by_place = dict(zip((0, 1, 4, 5), unseen, strict=True))
    found = as_written(
        mac(SECRET, b""),
        next(words("1/buzz", KEY)),
        1 + below(100, words("1/buzz", KEY)),
        below(2**63 + 1, words("1/huge", KEY)),
        1 + below(6, words("1/die", KEY)),
        shuffle("ABCDEF", words("1/row", KEY)),
        seen,
        [by_place[place] for place in (4, 5, 0, 1)],
        mac(SECRET, b"\xff" * 32),
    )
    assert found == VECTORS


def test_the_engine_gives_the_same():
    key = episode_key(SECRET, [4200, 17.0, -0.5, 1e-05])
    assert (commitment(SECRET), key.hex()) == (COMMITMENT, KEY)
    assert commitment(SECRET, '{"number":1}') == WITH_TERMS
    chance = Chance(key)
    deck = chance.deck("deck", DECK)
    deck.cut(2)
    first_take = as_written(
        chance.number("buzz", 1, 100),
        chance.number("huge", 0, 2**63),
        chance.choice("die", range(1, 7)),
        chance.shuffled("row", "ABCDEF"),
        deck.draw(2),
    )
    chance.take = 2
    mixed = Mixed(status="mixed", own=SECRET, value="ff" * 32)
    assert episode_key(SECRET, []).hex() == VECTORS[0]
    assert [*first_take, *as_written(deck.draw(4), mixed.secret)] == VECTORS[2:]


def test_every_listed_draw_of_an_episode_with_retakes_follows_from_the_page():
    data = record(seed=2, retakes=2)
    key = mac(data["secret"], b"42,17,5,2.5,60")
    draws = check(data).draws
    assert {draw.kind for draw in draws.values()} >= {"number", "shuffle"}
    for name, draw in draws.items():
        source, among = words(name, key), draw.among
        if draw.kind == "shuffle":
            assert list(draw.result) == shuffle(among, source)
        else:
            items = range(among[0], among[1] + 1) if draw.kind == "number" else among
            assert draw.result == items[below(len(items), source)]
