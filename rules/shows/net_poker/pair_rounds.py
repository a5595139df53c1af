"""Rounds 2 and 3: two players build hands a pair at a time, then race."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count

from rules.engine.asks import BEST, Asks, CardChoice, CardPreference, TossUp
from rules.engine.chance import Deck
from rules.engine.events import Event, Seat
from rules.engine.questions import Question
from rules.engine.script import Ahead, Script, ask, ask_one
from rules.parts.cards import JOKER, NINE_TO_ACE, Card, Cards, without
from rules.parts.lineup import Lineup
from rules.parts.poker import HAND_SIZE, Category, Hand, best_hand, best_of, better_card
from rules.parts.tossups import Stalemate, settle
from rules.shows.net_poker.league import crown
from rules.shows.net_poker.letter_run import POKER
from rules.shows.net_poker.points_run import PointsRun, PointsRunOpened, endless_pairs
from rules.shows.net_poker.prizes import pay_consolation, pay_grand_bonus, pick_prize
from rules.shows.net_poker.stage import RoundWon, Stage, cut_ahead

WITH_JOKERS = (*NINE_TO_ACE, JOKER, JOKER)


@dataclass(frozen=True)
class PairRoundOpened(Event):
    headline = True
    round: int
    cutter: Seat
    opponent: Seat


@dataclass(frozen=True)
class PairDealt(Event):
    number: int
    cards: Cards
    """Empty for the blind pair."""
    points: int


@dataclass(frozen=True)
class QuestionReplaced(Event):
    pass


@dataclass(frozen=True)
class ControlWon(Event):
    seat: Seat
    points: int
    total: int


@dataclass(frozen=True)
class BestCardChosen(Event):
    """By the player's standing preference."""

    blind: bool


@dataclass(frozen=True)
class PairShared(Event):
    seat: Seat
    taken: Card
    opponent: Seat
    left: Card
    blind: bool


@dataclass(frozen=True)
class Showdown(Event):
    headline = True
    round: int
    cards: dict[Seat, Cards]
    hands: dict[Seat, Hand]
    winner: Seat | None
    points: int


@dataclass(frozen=True)
class ScoreLifted(Event):
    seat: Seat
    total: int


@dataclass(frozen=True)
class PairRoundBoard(Event):
    scores: dict[Seat, int]
    cards: dict[Seat, Cards]


class PairRound:
    def __init__(self, stage: Stage, round: int, cutter: Seat, opponent: Seat) -> None:
        self.stage = stage
        self.table = stage.table
        self.settings = stage.settings
        self.round = round
        self.label = f"round {round}"
        self.cutter = cutter
        self.other = {cutter: opponent, opponent: cutter}
        self.seats = sorted(self.other)
        self.scores = dict.fromkeys(self.seats, 0)
        self.cards: dict[Seat, Cards] = dict.fromkeys(self.seats, ())
        self._has_theme = False
        self._lineup = Lineup(self.table, f"{self.label}/pairs", self.seats, self._draw)

    def play(self, pack: Cards) -> Script[Seat]:
        """Returns the winner, having paid the loser."""
        self.table.tell(PairRoundOpened(self.round, self.cutter, self.other[self.cutter]))
        self.table.board = tuple
        deck = yield from self.stage.cut_deck(f"{self.label}/deck", pack, self.cutter)

        self.table.board = lambda: [PairRoundBoard(dict(self.scores), dict(self.cards))]
        for number in range(1, HAND_SIZE + 1):
            yield from self._play_for_pair(deck, number)
        self._showdown()

        winner = yield from self._run(deck, without(pack, chain(*self.cards.values())))
        self.table.tell(RoundWon(self.round, winner, self.scores))
        self.table.out.add(self.other[winner])
        pay_consolation(self.stage, self.other[winner], self.scores[self.other[winner]])
        return winner

    def _play_for_pair(self, deck: Deck[Card], number: int) -> Script[None]:
        blind = number == HAND_SIZE
        points = self.settings.blind_pair_points if blind else self.settings.pair_points
        places = deck.deal(2)
        shown = () if blind else tuple(map(deck.turn, places))
        self.table.tell(PairDealt(number, shown, points))

        seat, choice = yield from self._contest(number, shown)
        self.scores[seat] += points
        self.table.tell(ControlWon(seat, points, self.scores[seat]))
        if choice is None:
            choice = yield from self._choose(seat, shown)

        taken, left = map(deck.turn, places if choice == 1 else reversed(places))
        self.cards[seat] += (taken,)
        self.cards[self.other[seat]] += (left,)
        self.table.tell(PairShared(seat, taken, self.other[seat], left, blind))

    def _contest(self, number: int, shown: Cards) -> Script[tuple[Seat, int | None]]:
        """Who controls the pair, and the card that they last named for it, if any."""
        stalemate = Stalemate(self.table, self.seats, self.settings.dead_questions)
        card, attempts = CardChoice(shown, optional=True), count(1)
        named: dict[Seat, int | None] = dict.fromkeys(self.seats)
        while True:
            label = f"{self.label}/pair {number}/mail {next(attempts)}"
            [posed] = yield from self._lineup.next(label, 1, spares=HAND_SIZE - number)
            asks: Asks = {posed.name: TossUp.of(posed.question), "card": card}
            ahead = [*self._lineup.ahead(), *self._preferences(shown)]
            replies = yield from ask(dict.fromkeys(self.seats, asks), ahead)
            named = {seat: replies.move(seat, "card") or named[seat] for seat in named}
            if verdict := stalemate.resolve(label, settle(self.table, replies, posed, self.seats)):
                seat = verdict.seat if verdict.right else self.other[verdict.seat]
                return seat, named[seat]
            self.table.tell(QuestionReplaced())

    def _choose(self, seat: Seat, shown: Cards) -> Script[int]:
        if self.table.early.move(seat, "preference") == BEST:
            self.table.tell(BestCardChosen(blind=not shown), [seat])
            return shown.index(better_card(shown, self.cards[seat])) + 1 if shown else 1
        ahead = [*self._lineup.kept([seat]), *self._preferences(shown)]
        return (yield from ask_one(seat, "card", CardChoice(shown), ahead))

    def _preferences(self, shown: Cards) -> Ahead:
        """Never asked for outright, so one stands all round. The last pair is too late for one."""
        seats = (seat for seat in self.seats if shown or self.table.early.move(seat, "preference"))
        return [(seat, "preference", CardPreference(optional=True)) for seat in seats]

    def _draw(self, count: int) -> Script[Sequence[Question]]:
        themes, opened, self._has_theme = self.stage.themes, self._has_theme, True
        return themes.more(count) if opened else themes.open(count, HAND_SIZE)

    def _showdown(self) -> None:
        hands = {seat: best_hand(cards) for seat, cards in self.cards.items()}
        winner, points = best_of(hands), self.settings.better_hand_points
        if winner is not None:
            self.scores[winner] += points
        self.table.tell(Showdown(self.round, self.cards, hands, winner, points))
        for seat, hand in hands.items():
            self._reward(seat, hand)

    def _reward(self, seat: Seat, hand: Hand) -> None:
        if hand.category is Category.FIVE_OF_A_KIND:
            pay_grand_bonus(self.stage, seat, "five_of_a_kind")
        elif hand.is_natural_royal:
            pay_grand_bonus(self.stage, seat, "natural_royal_flush")
            if self.scores[seat] < self.settings.royal_flush_score:
                self.scores[seat] = self.settings.royal_flush_score
                self.table.tell(ScoreLifted(seat, self.scores[seat]))

    def _run(self, deck: Deck[Card], spare: Cards) -> Script[Seat]:
        rules = self.settings
        self.table.tell(
            PointsRunOpened(rules.run_goal, rules.run_question_points, rules.face_card_points)
        )
        pairs = endless_pairs(self.table.chance, self.label, deck, spare)
        return (yield from PointsRun(self.stage, self.label, self.scores, pairs).play())


def five_card_poker(stage: Stage, cutter: Seat, opponent: Seat, ahead: Ahead = ()) -> Script[Seat]:
    """Round 2: Round 1's losers play for a place in the final. `ahead` goes with the prize."""
    pairs = PairRound(stage, 2, cutter, opponent)
    winner = yield from pairs.play(NINE_TO_ACE)
    yield from pick_prize(stage, pairs.label, winner, POKER, stage.settings.poker_prizes, ahead)
    return winner


def joker_poker(stage: Stage, cutter: Seat, opponent: Seat) -> Script[Seat]:
    """Round 3, Joker Poker: the final, with two wild jokers in the deck."""
    pairs = PairRound(stage, 3, cutter, opponent)
    champion = yield from pairs.play(WITH_JOKERS)
    crown(stage, champion)
    prizes, bonus_cut = stage.settings.joker_prizes, cut_ahead(champion, NINE_TO_ACE)
    yield from pick_prize(stage, pairs.label, champion, "JOKER", prizes, bonus_cut)
    return champion
