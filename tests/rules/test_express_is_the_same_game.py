"""With the same shuffles, buzz numbers and decisions, the paces play alike, and show no more."""

import json
import re
from collections import Counter
from functools import cache
from random import Random
from unittest.mock import patch

import pytest

from bot.simulate.rehearsal.moves import choose_move
from bot.simulate.rehearsal.playout import Playout, rehearse
from rules.engine.asks import ASK_ME, BEST, PASS, CardPreference, Quiz, Response, TossUp
from rules.engine.chance import Chance
from rules.engine.codec import dump
from rules.engine.log import Closed, Played
from rules.engine.questions import TRUE_OR_FALSE, Question
from rules.shows import SHOWS
from rules.shows.net_poker.cards import better_card
from tests.support.paces import QUICKER

SEEDS = range(16)
BUZZ = 50
PRIVATE_NOTES = ("spares_void", "best_card_chosen", "move_lapsed", "played_for_you")
CARD = re.compile(r'"((?:10|[2-9JQKA])[SHCD]|JOKER)"')


class Steady(Playout):
    """Players whose decisions do not depend on the mail that asks for them.

    Odd seeds pass a lot, so that questions die. Spares are left for later at random.
    """

    def __init__(self, show, seed, pace):
        super().__init__(show, Random(seed), pace=pace)
        self.seed, self.drawn, self.decided = seed, Counter(), Counter()
        self.prefers_best = {seat: (seed >> seat) % 2 for seat in self.game.table.seats}
        self.views = {}
        """For each decision: the story so far, and the cards in it, on the board or in the asks."""

    def story(self):
        return [told for told in self.game.told if told.event.kind not in PRIVATE_NOTES]

    def _draw(self, need):
        """Each round has a stack of its own, so that a void spare shifts no later question."""
        stack = need.kind, sum(told.event.kind == "round_won" for told in self.game.told)
        first = self.drawn[stack]
        self.drawn[stack] += need.count
        options = {"choice": ("Aye", "Nay"), "true_false": TRUE_OR_FALSE}.get(need.kind, ())
        theme = need.theme or f"Theme {len(need.avoid)}"
        return tuple(
            Question(
                need.kind, f"{stack} {n}", (*options, "A")[0], options, theme=theme, clues=("",)
            )
            for n in range(first, self.drawn[stack])
        )

    def _reply(self, step):
        self.round_trips += 1
        played = self.game.unplayed_answers
        for seat, asks in step.asks.items():
            for name, ask in asks.items():
                move = self._decide(seat, name.split()[0], ask)
                right = move.answer == "A" if getattr(move, "answer", None) else None
                played.append(Played(seat, name, dump(move), right=right))
        return Closed(self.round_trips, tuple(played))

    def _decide(self, seat, name, ask):
        if isinstance(ask, CardPreference):
            return BEST if self.prefers_best[seat] else ASK_ME
        if ask.optional and (name == "card" or self.rng.random() < 0.15):
            return None
        if name == "card" and self.prefers_best[seat]:
            held = self.game.board[0].cards[seat]
            return ask.cards.index(better_card(ask.cards, held)) + 1 if ask.cards else 1
        if name in ("category", "letter"):
            return min(ask.options, key=lambda each: Random(f"{self.seed}{seat}{each}").random())
        self.decided[seat, name] += 1
        decision = (
            (seat, ask.text) if isinstance(ask, Quiz) else (seat, name, self.decided[seat, name])
        )
        self._note_view(decision, seat)
        rng = Random(f"{self.seed} {decision}")
        if not isinstance(ask, Quiz):
            return choose_move(ask, {}, rng)
        if rng.random() < (0.1, 0.6)[self.seed % 2]:
            return PASS
        answer, buzz = rng.choice("AAB"), BUZZ + seat + 3 * rng.randrange(10)
        return Response(answer, buzz if isinstance(ask, TossUp) else None)

    def _note_view(self, decision, seat):
        on_show = json.dumps(dump([self.game.board, self.game.waiting.asks[seat]]))
        self.views[decision] = len(self.story()), set(CARD.findall(on_show))


@cache
def both(name, seed):
    """Net Poker's buzz numbers have other labels at express, so here they are all the same."""
    fair = Chance.number

    def number(self, label, low, high):
        is_buzz = name == "net-poker" and (low, high) == (1, 100)
        return BUZZ if is_buzz else fair(self, label, low, high)

    with patch.object(Chance, "number", number):
        return [Steady(SHOWS[name], seed, pace).finish() for pace in ("written", "express")]


@pytest.mark.parametrize("name", ["net-poker", "high-survivor"])
def test_the_same_story_is_told_in_the_same_order(name, share):
    for written, express in (both(name, seed) for seed in share(SEEDS)):
        assert express.story() == written.story()
        assert express.game.outcome == written.game.outcome
        assert express.round_trips < written.round_trips


def test_net_pokers_paces_share_their_shuffles_but_not_their_buzz_numbers():
    games = [Steady(SHOWS["net-poker"], 0, pace).finish().game for pace in ("written", "express")]
    written, express = (game.table.chance.draws for game in games)
    assert written["1/round 2/deck"] == express["1/round 2/deck"]
    assert written["1/round 1/run/mail 1/q1"] != express["1/round 1/run/draw 1/q1"]


def test_the_big_risk_tells_the_same_with_its_picks_first(share):
    for written, express in (both("big-risk", seed) for seed in share(SEEDS)):
        assert Counter(map(repr, express.story())) == Counter(map(repr, written.story()))
        assert express.game.outcome == written.game.outcome


@pytest.mark.parametrize("name", ["net-poker", "high-survivor"])
def test_no_decision_is_made_knowing_more(name, share):
    for written, express in (both(name, seed) for seed in share(SEEDS)):
        assert written.views.keys() <= express.views.keys()
        story = [set(CARD.findall(json.dumps(dump(told)))) for told in written.story()]
        for decision, (told, cards) in written.views.items():
            told_at_express, cards_at_express = express.views[decision]
            assert told_at_express <= told, decision
            known = cards.union(*story[:told])
            assert cards_at_express - known <= {"2S", "2H", "2C", "2D"}, decision  # in the rulebook


@pytest.mark.parametrize("name", sorted(SHOWS.keys() - set(QUICKER)))
def test_the_other_shows_do_not_change(name):
    for seed in range(10):
        written, express = (
            Playout(SHOWS[name], Random(seed), pace=pace).finish()
            for pace in ("written", "express")
        )
        assert express.log[1:] == written.log[1:]


def test_net_poker_takes_at_most_three_fifths_of_the_round_trips():
    written, express = (rehearse(SHOWS["net-poker"], 25, 0, p) for p in ("written", "express"))
    assert express["finished"] == 25
    assert express["round_trips"] <= 0.6 * written["round_trips"]
