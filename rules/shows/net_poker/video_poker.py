"""Round 1, Video Poker: toss-ups, a turn each at the screen, and the race to spell POKER."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.api import Event, Reports, Scores, Script, Seat
from rules.api.buzzers import Verdict, toss_ups
from rules.shows.net_poker.letter_run import POKER, HeadStartsGiven, LetterRun, head_starts
from rules.shows.net_poker.prizes import pick_prize
from rules.shows.net_poker.stage import NetPokerStage, PointsScored, RoundWon
from rules.shows.net_poker.video_screen import play_screens

LABEL = "round 1"


@dataclass(frozen=True)
class VideoPokerOpened(Event):
    starting_points: int
    toss_ups: int
    toss_up_points: int


@dataclass(frozen=True)
class ScoreBoard(Event):
    scores: dict[Seat, int]

    def reports(self) -> Reports:
        yield Scores(self.scores)


@dataclass(frozen=True)
class TossUpsEnded(Event):
    headline = True
    scores: dict[Seat, int]
    order: tuple[Seat, ...]

    def reports(self) -> Reports:
        yield Scores(self.scores)


def video_poker(stage: NetPokerStage) -> Script[list[Seat]]:
    """Returns the players in their finishing order."""
    table = stage.table
    points = yield from _toss_ups(stage)

    # Seat order settles ties: the champion first, then the better qualifier.
    order = sorted(points, key=lambda seat: (points[seat], seat))
    table.tell(TossUpsEnded(dict(points), tuple(order)))
    yield from play_screens(stage, order, points)

    letters = head_starts(points, stage.settings)
    table.tell(HeadStartsGiven(points, dict(letters)))
    winner = yield from LetterRun(stage, LABEL, letters).play()
    table.tell(RoundWon(1, winner, letters))
    places = _finishing_order(stage, letters, points)
    stage.cutter_after = {1: places[1], 2: winner}
    yield from pick_prize(stage, 1, winner, POKER, stage.settings.poker_prizes)
    return places


def _toss_ups(stage: NetPokerStage) -> Script[dict[Seat, int]]:
    table, settings = stage.table, stage.settings
    count = settings.toss_ups
    scores = dict.fromkeys(table.seats, settings.starting_points)
    table.tell(VideoPokerOpened(settings.starting_points, count, settings.toss_up_points))
    table.board = lambda: [ScoreBoard(dict(scores))]
    questions = yield from stage.themes.open(count, expect=count, named=table.theme, round=LABEL)

    def score(verdict: Verdict) -> None:
        points = settings.toss_up_points if verdict.right else -settings.toss_up_points
        scores[verdict.seat] += points
        table.tell(PointsScored(verdict.seat, points, scores[verdict.seat]))

    yield from toss_ups(table, f"{LABEL}/toss-ups", questions, table.seats, score)
    return scores


def _finishing_order(
    stage: NetPokerStage, letters: Mapping[Seat, int], points: Mapping[Seat, int]
) -> list[Seat]:
    """A tie goes to the champion, then to more points before the run, then by qualifying."""
    careers = stage.table.careers
    return sorted(letters, key=lambda s: (-letters[s], not careers[s].streak, -points[s], s))
