"""Rounds 2 and 3: two players build hands a pair at a time, then race."""

from dataclasses import dataclass
from itertools import chain, count

from rules.api import Deck, Event, Reports, ScoreChanged, Scores, Script, Seat
from rules.api.buzzers import Stalemate
from rules.api.cards import HAND_SIZE, Card, Cards, PokerCategory, PokerHand, best_hand, best_of
from rules.shows.net_poker.cards import NINE_TO_ACE, WITH_JOKERS, without
from rules.shows.net_poker.league import crown
from rules.shows.net_poker.letter_run import POKER
from rules.shows.net_poker.pair_players import PairPlayers
from rules.shows.net_poker.points_run import PointsRun, PointsRunOpened, endless_pairs
from rules.shows.net_poker.prizes import pay_consolation, pay_grand_bonus, pick_prize
from rules.shows.net_poker.stage import NetPokerStage, RoundWon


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

    def reports(self) -> Reports:
        yield ScoreChanged(self.seat, self.points, self.total)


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
    hands: dict[Seat, PokerHand]
    winner: Seat | None
    points: int

    def reports(self) -> Reports:
        return [ScoreChanged(self.winner, self.points)] if self.winner else []


@dataclass(frozen=True)
class ScoreLifted(Event):
    seat: Seat
    total: int

    def reports(self) -> Reports:
        yield ScoreChanged(self.seat, None, self.total)


@dataclass(frozen=True)
class PairRoundBoard(Event):
    scores: dict[Seat, int]
    cards: dict[Seat, Cards]

    def reports(self) -> Reports:
        yield Scores(self.scores)


class PairRound:
    def __init__(self, stage: NetPokerStage, round: int, cutter: Seat, opponent: Seat) -> None:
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
        self._players = PairPlayers(stage, self.label, self.seats)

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

        seat = yield from self._win_control(number, shown)
        self.scores[seat] += points
        self.table.tell(ControlWon(seat, points, self.scores[seat]))

        choice = yield from self._players.choose_card(seat, shown, self.cards[seat])
        taken, left = map(deck.turn, places if choice == 1 else reversed(places))
        self.cards[seat] += (taken,)
        self.cards[self.other[seat]] += (left,)
        self.table.tell(PairShared(seat, taken, self.other[seat], left, blind))

    def _win_control(self, number: int, shown: Cards) -> Script[Seat]:
        """A right answer wins the pair, a wrong one hands it over, and a dead one is replaced."""
        stalemate = Stalemate(self.table, self.seats, self.settings.dead_questions)
        attempts = count(1)
        while True:
            label = f"{self.label}/pair {number}/mail {next(attempts)}"
            answered = yield from self._players.toss_up(label, number, shown)
            if verdict := stalemate.resolve(label, answered):
                return verdict.seat if verdict.right else self.other[verdict.seat]
            self.table.tell(QuestionReplaced())

    def _showdown(self) -> None:
        hands = {seat: best_hand(cards) for seat, cards in self.cards.items()}
        winner, points = best_of(hands), self.settings.better_hand_points
        if winner is not None:
            self.scores[winner] += points
        self.table.tell(Showdown(self.round, self.cards, hands, winner, points))
        for seat, hand in hands.items():
            self._reward(seat, hand)

    def _reward(self, seat: Seat, hand: PokerHand) -> None:
        if hand.category is PokerCategory.FIVE_OF_A_KIND:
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
        pairs = endless_pairs(self.table, self.label, deck, spare)
        return (yield from PointsRun(self.stage, self.label, self.scores, pairs).play())


def five_card_poker(stage: NetPokerStage, cutter: Seat, opponent: Seat) -> Script[Seat]:
    """Round 2: Round 1's losers play for a place in the final."""
    winner = yield from PairRound(stage, 2, cutter, opponent).play(NINE_TO_ACE)
    yield from pick_prize(stage, 2, winner, POKER, stage.settings.poker_prizes)
    return winner


def joker_poker(stage: NetPokerStage, cutter: Seat, opponent: Seat) -> Script[Seat]:
    """Round 3, Joker Poker: the final, with two wild jokers in the deck."""
    champion = yield from PairRound(stage, 3, cutter, opponent).play(WITH_JOKERS)
    crown(stage, champion)
    yield from pick_prize(stage, 3, champion, "JOKER", stage.settings.joker_prizes)
    return champion
