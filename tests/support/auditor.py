"""Checks a record's deals as an outsider would: by fairness.md, with nothing of Buzzpost's.

Each method is named for the event that it checks. It takes records with no retake.
"""

import hashlib
import json
from collections import Counter
from decimal import Decimal
from types import SimpleNamespace

from tests.support.recipe import below, mac, shuffle, words

RANKS = [*map(str, range(2, 11)), *"JQKA"]
FULL, SHORT = ([rank + suit for suit in "SHCD" for rank in ranks] for ranks in (RANKS, RANKS[7:]))
JOKERS = ["JOKER"] * 2
SUITS = ["spades", "hearts", "clubs", "diamonds"]


def audit(record):
    """Returns the labels that it has checked."""
    sealed = bytes.fromhex(record["secret"]) + record.get("terms", "").encode()
    assert hashlib.sha256(sealed).hexdigest() == record["commitment"]
    for term, value in json.loads(record.get("terms") or "{}").items():
        assert term == "champion" or (record | record["log"][0])[term] == value
    auditor = AUDITORS[record["show"]](record)
    for event in record["events"]:
        if check := getattr(auditor, event["kind"], None):
            check(SimpleNamespace(**event["fields"]))
    return auditor.labels


class Auditor:
    def __init__(self, record):
        self.log, self.start = record["log"], record["log"][0]
        self.settings = self.start["settings"]
        entries = (f"{Decimal(str(entry)).normalize():f}" for entry in self.start["entries"])
        self.key = mac(record["secret"], ",".join(entries).encode())
        self.labels, self.counts = set(), Counter()

    def words(self, label):
        self.labels.add(label)
        return words(f"1/{label}", self.key)

    def choice(self, label, items):
        return items[below(len(items), self.words(label))]

    def buzz(self, label):
        return self.choice(label, range(1, 101))

    def shuffled(self, label, items):
        return shuffle(items, self.words(label))

    def next(self, thing):
        self.counts[thing] += 1
        return self.counts[thing]

    def take(self, count):
        taken, self.deck = self.deck[:count], self.deck[count:]
        return taken


class Blackjack(Auditor):
    hole_card_first = False

    def shoe(self):
        return self.shuffled(f"deal {self.next('deal')}", FULL * self.settings["decks"])

    def blackjack_dealt(self, e):
        self.deck = self.shoe()
        first, second = (self.take(len(e.hands) + 1) for _ in range(2))
        *hands, self.dealer = map(list, zip(first, second, strict=True))
        self.hands = dict(zip(e.hands, hands, strict=True))
        if self.hole_card_first:
            self.dealer.reverse()
        assert ([hand["cards"] for hand in e.hands.values()], e.up_card) == (hands, self.dealer[0])

    def blackjack_move(self, e):
        if e.move not in ("stand", "split"):
            assert e.hand["cards"][-1:] == self.take(1)
        self.hands[str(e.seat)] = list(e.hand["cards"])

    def dealer_played(self, e):
        self.dealer += self.take(len(e.hand["cards"]) - 2)
        assert e.hand["cards"] == self.dealer


class HighSurvivor(Auditor):
    game = "deal"

    def survivor_dealt(self, e):
        label = f"{self.game}/{self.counts['decided'] + 1}"
        cards = [call["card"] for call in (*e.calls.values(), e.dealer)]
        assert cards == self.shuffled(f"{label}/deck", FULL)[: len(cards)]
        assert e.dealer["suit"] == self.choice(f"{label}/dealer's suit", SUITS)

    def survivor_decided(self, e):
        self.counts["decided"] = e.number


class GamesOfChance(Auditor):
    def gamble_drawn(self, e):
        game, count = e.game.replace("_", "-"), len(e.drawn)
        if game == "wheel":
            spaces = self.settings["paytables"]["wheel_spaces"]
            wheel = [suit for suit in SUITS for _ in range(spaces[suit])]
            drawn = [self.choice(f"{self.game}/spin", wheel)]
        elif game == "sweet-16":
            drawn = sorted(self.shuffled(f"{self.game}/squares", range(1, 17))[:8])
        elif game in ("snowman", "top-card", "total-up"):
            deck = FULL + JOKERS * (game == "top-card")
            drawn = self.shuffled(f"{self.game}/deck", deck)[:count]
        else:
            drawn = [self.choice(f"{self.game}/die {n + 1}", range(1, 7)) for n in range(count)]
        assert e.drawn == drawn


class DealersChoice(Blackjack, HighSurvivor, GamesOfChance):
    def segment_opened(self, e):
        self.game = f"{e.segment} {e.number}"
        if self.game in ("game 2", "game 4"):
            self.chosen = self.choose(f"game_{e.number}")

    def choose(self, slot):
        if self.settings[slot] != "pool":
            return self.settings[slot]
        pool, carried = self.settings[f"{slot}_pool"], self.start["carried"]
        other = self.chosen if slot == "game_4" else self.settings["game_4"]
        for lot in ([carried.get(slot)], [other], carried.values()):
            pool = [game for game in pool if game not in lot] or pool
        return self.choice(f"{slot}/choice", pool)

    def gamble_opened(self, e):
        assert e.game.replace("_", "-") == self.chosen

    def quiz_sets_drawn(self, e):
        assert list(e.sets.values()) == self.shuffled("quiz/sets", [1, 2, 3])
        self.sets = e.sets

    def quiz_marked(self, e):
        if self.game == "quiz 0" and self.start["revision"] > 1:
            own = self.log[1]["questions"][self.sets[str(e.seat)] - 1 :: 3]
            assert [mark["question"] for mark in e.marks] == [question["text"] for question in own]

    def parlay_card_turned(self, e):
        place = self.next(e.seat) - (self.settings["game_1"] != "high-low")
        assert e.card == self.shuffled(f"game 1/seat {e.seat}", FULL)[place]

    def shoe(self):
        decks = self.settings["top_up"]["decks"] if self.game == "game 2" else 1
        return self.shuffled(self.game, FULL * decks)

    def poker_hands_shown(self, e):
        hands = [*self.hands.values(), self.dealer]
        while short := [hand for hand in hands if len(hand) < 5]:
            for hand in short:
                hand += self.take(1)
        assert [held["cards"] for held in (*e.hands.values(), e.house)] == hands

    def tie_cards_drawn(self, e):
        deck = self.shuffled(f"high card {self.next('high card')}", FULL)
        assert list(e.cards.values()) == deck[: len(e.cards)]

    def bonus_dice_rolled(self, e):
        label, dice = f"bonus dice/roll {self.next('roll')}", self.settings["bonus_dice"]
        first = self.choice(f"{label}/die 1", dice["first_die"])
        assert e.sides == [first, self.choice(f"{label}/die 2", [*dice["second_die"], None])]


class BigRisk(Blackjack, GamesOfChance):
    hole_card_first = True
    tie = "round 3/tie"

    def round_staked(self, e):
        self.game = f"round {e.round}"

    def gamble_opened(self, e):
        unplayed = [game for game in self.settings["games"] if not self.counts[game]]
        game = self.choice(f"{self.game}/game", unplayed)
        assert e.game.replace("_", "-") == game
        self.next(game)

    def playoff_opened(self, e):
        self.tie = "playoff/tie"

    def tie_breaker_opened(self, e):
        self.contest = self.tie + "/second" * (self.next(f"contests of {self.tie}") - 1)
        self.seats, self.clues_passed = e.seats, 0

    def clue_passed(self, e):
        self.clues_passed += 1
        self.puzzle = f"{self.contest}/puzzle {self.counts[self.contest] + 1}"
        assert e.number == self.buzz(f"{self.puzzle}/clue {self.clues_passed}/q1")

    def toss_up_closed(self, e):
        self.clue_passed(e)
        self.clues_passed = 0
        self.next(self.contest)

    def awarded_by_chance(self, e):
        assert e.seat == self.choice(f"{self.puzzle}/award", self.seats)

    def decks_assigned(self, e):
        self.colors = {e.blue: "blue", e.red: "red"}

    def risk_revealed(self, e):
        letters = ["T", "H", "E", "B", "first I", "G", "R", "second I", "S", "K"]
        board = self.shuffled("playoff/letters", self.settings["percentages"])
        assert e.percentage == board[letters.index(e.letter)]

    def blackjack_dealt(self, e):
        self.color = self.colors[int(*e.hands)]
        super().blackjack_dealt(e)

    def shoe(self):
        return self.shuffled(f"playoff/{self.color} deck", FULL)


class NetPoker(Auditor):
    def video_poker_opened(self, e):
        self.round, self.part, self.seats = "round 1", "toss-ups", [1, 2, 3]
        draws = [entry["questions"] for entry in self.log if entry["kind"] == "drawn"]
        self.questions = (
            (draw, place, question["text"])
            for draw, questions in enumerate(draws)
            for place, question in enumerate(questions, 1)
        )
        self.draws = {}

    def unopposed_closed(self, e):
        """Finds the question's label, from the `drawn` entry that holds it."""
        draw, place, _ = next(found for found in self.questions if found[2] == e.question)
        part = f"{self.round}/{self.part}"
        if self.start["pace"] == "express" and self.part != "toss-ups":
            part = f"{self.round}/{'run' if self.part == 'run' else 'pairs'}/draw"
        else:
            part += "/mail"
        draws = self.draws.setdefault(part, {})
        self.mail = f"{part} {draws.setdefault(draw, len(draws) + 1)}"
        self.question = f"{self.mail}/q{place}"

    def toss_up_closed(self, e):
        self.unopposed_closed(e)
        assert e.number == self.buzz(self.question)

    def awarded_by_chance(self, e):
        if self.start["pace"] == "written":
            label = self.question if self.part == "run" else self.mail
            assert e.seat == self.choice(f"{label}/award", self.seats)

    def cards_picked(self, e):
        screen = self.shuffled(f"round 1/screen of seat {e.seat}", SHORT)
        assert e.cards == [screen[number - 1] for number in e.numbers]

    cards_exchanged = cards_picked

    def head_starts_given(self, e):
        self.part = "run"

    points_run_opened = head_starts_given

    def prize_won(self, e):
        board = self.shuffled(f"{self.round}/prizes", self.settings[f"{e.word.lower()}_prizes"])
        assert e.amount == board[e.word.index(e.letter)]

    def pair_round_opened(self, e):
        self.round, self.seats = f"round {e.round}", sorted((e.cutter, e.opponent))
        self.pack = SHORT + JOKERS * (e.round == 3)

    def deuces_wild_opened(self, e):
        self.round, self.pack = "bonus", list(SHORT)

    def deck_cut(self, e):
        deck = self.shuffled(f"{self.round}/deck", self.pack)
        self.deck = deck[e.depth :] + deck[: e.depth]

    def pair_dealt(self, e):
        self.part = f"pair {e.number}"

    def pair_shared(self, e):
        assert sorted((e.taken, e.left)) == sorted(self.take(2))
        self.pack.remove(e.taken)
        self.pack.remove(e.left)

    def questions_priced(self, e):
        for pair in e.pairs:
            if not self.deck:
                label = f"{self.round}/reshuffle {self.next(self.round)}"
                self.deck = self.shuffled(label, self.pack)
            assert pair == self.take(2)

    def deuce_found(self, e):
        row, place = divmod(e.number - 1, 6)
        outlaws = self.settings["outlaws"][row]
        board = self.shuffled(f"bonus/row {row + 1}", [False] * outlaws + [True] * (6 - outlaws))
        assert board[place] == hasattr(e, "card")

    outlaw_found = deuce_found

    def bonus_card_drawn(self, e):
        assert e.card == self.take(2)[e.choice - 1]


class VideoSlot(Auditor):
    def machine_picked(self, e):
        machines = {machine["name"]: machine for machine in self.settings["machines"]}
        assert e.by_bid or e.machine == self.choice("machine", list(machines))
        self.machine = machines[e.machine]

    def reels_spun(self, e):
        spin, machine = self.next("spin"), self.machine
        stops = {symbol["name"]: symbol["stops"] for symbol in machine["symbols"]}
        stops["bonus"] = machine["bonus_stops"]
        for name, key in (("joker", "jokers"), ("bad luck", "bad_luck"), ("outlaw", "outlaws")):
            stops[name] = [0, 0, machine[key]]
        reels = ([name for name in stops for _ in range(stops[name][n])] for n in range(3))
        assert e.line == [self.choice(f"spin {spin}/reel {n}", r) for n, r in enumerate(reels, 1)]

    def box_opened(self, e):
        boxes = self.shuffled(f"spin {self.counts['spin']}/boxes", self.machine["boxes"])
        assert e.boxes == dict(zip("ABC", boxes, strict=True))


class PokerDice(Auditor):
    def poker_dice_rolled(self, e):
        faces, left = ["ace", "king", "queen", "jack", "ten", "nine"], len(e.dice)
        assert e.dice == [self.choice(f"roll of {left}/die {n + 1}", faces) for n in range(left)]


AUDITORS = {
    "net-poker": NetPoker,
    "dealers-choice": DealersChoice,
    "big-risk": BigRisk,
    "top-up-blackjack": Blackjack,
    "high-survivor": HighSurvivor,
    "video-slot": VideoSlot,
    "poker-dice": PokerDice,
    "quiz": Auditor,  # it leaves nothing to chance
}
