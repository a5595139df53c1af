"""Dealer's Choice: two quizzes and four games for chips."""

from collections.abc import Iterator

from rules.api import Outcome, Round, Script, Show, Table
from rules.shows.dealers_choice.bonus_dice import bonus_dice
from rules.shows.dealers_choice.ending import cash_in, find_winner
from rules.shows.dealers_choice.odds import odds
from rules.shows.dealers_choice.parlay import parlay
from rules.shows.dealers_choice.pools import choose_game, game_2, game_4
from rules.shows.dealers_choice.quizzes import ROUND_NAMES, quiz_round
from rules.shows.dealers_choice.settings import DealersChoiceSettings
from rules.shows.dealers_choice.stage import DealersChoiceStage
from rules.shows.dealers_choice.triple_play import triple_play


def dealers_choice(table: Table, settings: DealersChoiceSettings) -> Script[Outcome]:
    stage = DealersChoiceStage(table, settings)
    yield from stage.segment("quiz", quiz_round(stage, "choice", settings.quiz, stage.draws_blind))
    yield from stage.segment("game", parlay(stage), 1)
    games = {"game_2": choose_game(stage, "game_2")}
    yield from stage.segment("game", game_2(stage, games["game_2"]), 2)
    yield from stage.segment("word_game", quiz_round(stage, "word", settings.word_game))
    yield from stage.segment("game", triple_play(stage), 3)
    games["game_4"] = choose_game(stage, "game_4", [games["game_2"]])
    yield from stage.segment("game", game_4(stage, games["game_4"], table.seats, "game 4"), 4)
    winner = yield from find_winner(stage, games["game_4"])
    winnings = cash_in(stage, winner)
    if winner is None:
        return Outcome((), winnings, carried=games)
    table.out.update(set(table.seats) - {winner})
    winnings[winner] += yield from bonus_dice(table, settings.bonus_dice, winner)
    return Outcome((winner,), winnings, carried=games)


def rounds(settings: DealersChoiceSettings) -> Iterator[Round]:
    seats = DEALERS_CHOICE.most_seats
    yield Round(ROUND_NAMES["choice"], "choice", settings.quiz.questions * seats)
    yield Round(ROUND_NAMES["word"], "word", settings.word_game.questions * seats)


DEALERS_CHOICE = Show(
    "dealers-choice",
    "Dealer's Choice",
    dealers_choice,
    DealersChoiceSettings,
    league=True,
    revision=2,
    rounds=rounds,
    odds=odds,
)
