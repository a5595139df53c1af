"""Works out the episode and round that each question is meant for, or why it cannot go there."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from math import ceil
from typing import NamedTuple

from bot.commands.host.plan_words import episode_in
from bot.questions.faults import BadQuestion
from bot.questions.importing.imported import PlanCells
from bot.questions.reservations import EpisodeKey, is_planned
from bot.questions.round_words import round_names, rounds_named
from bot.questions.rows import duplicate_key
from bot.referee.episodes import under_way
from bot.referee.numbering import next_number
from bot.referee.planning.rounds import Outline, rounds_of
from bot.shows import SHOWS
from bot.store.work import Work
from rules.engine.questions import THEMED, Question, Round
from rules.engine.show import Show

Wish = tuple[PlanCells, Question]


class Slot(NamedTuple):
    outline: Outline
    round: Round


class Placer:
    """For the questions of one sheet or command, which tell between them what show is meant."""

    def __init__(self, work: Work, wishes: Sequence[Wish]) -> None:
        self._work, self._wishes = work, wishes
        self._episode_in = cache(episode_in)
        self._outline = cache(lambda key: Outline(work, key))
        self._rounds = {n: rounds_of(show, work.config.settings(show)) for n, show in SHOWS.items()}
        self._shows_for = cache(self._likeliest_shows)
        self._showless: dict[int | None, set[tuple[str, str]]] = {}
        for cells, question in wishes:
            with suppress(BadQuestion):
                show, number = self._named(cells)
                if not show:
                    self._showless.setdefault(number, set()).add((cells.round, question.kind))

    def place(self) -> list[Slot | BadQuestion]:
        """One for each wish. Those that name no round are dealt out to the rounds in order."""
        placed: dict[int, Slot | BadQuestion] = {}
        choices: dict[tuple[Outline, tuple[Round, ...]], list[int]] = {}
        for index, (cells, question) in enumerate(self._wishes):
            try:
                outline = self.outline(cells)
                rounds = _rounds_for(outline, cells.round, question)
                choices.setdefault((outline, tuple(rounds)), []).append(index)
            except BadQuestion as fault:
                placed[index] = fault
        for (outline, fitting), indexes in choices.items():
            slots = (Slot(outline, round) for round in _dealt(fitting, len(indexes)))
            placed |= dict(zip(indexes, slots, strict=False))
        return [placed[index] for index in range(len(self._wishes))]

    def is_about_our_shows(self) -> bool:
        """False for a sheet of questions on a television series, say, or from another quiz."""
        every_round = [round for rounds in self._rounds.values() for round in rounds]
        for cells in {cells for cells, _ in self._wishes}:
            with suppress(BadQuestion):
                show, number = self._named(cells)
                if show or (number and rounds_named(cells.round, every_round)):
                    return True
        return False

    def outline(self, cells: PlanCells) -> Outline:
        show, number = self._named(cells)
        shows = [show.name] if show else self._shows_for(number)
        if len(shows) > 1:
            raise BadQuestion("which_show", shows=shows, number=number)
        if number is None:
            number = next_number(self._work, shows[0])
            if cells.in_sheet or any(e.show == shows[0] for e in under_way(self._work)):
                raise BadQuestion("which_episode", show=shows[0], number=number)
        return self._outline(EpisodeKey(shows[0], number))

    def _named(self, cells: PlanCells) -> tuple[Show | None, int | None]:
        try:
            show, number = self._episode_in(cells.show)
        except BadQuestion:
            raise BadQuestion("not_a_show", given=cells.show, shows=list(SHOWS)) from None
        in_cell, numbered = self._episode_in(cells.episode)
        return in_cell or show, number if numbered is None else numbered

    def _likeliest_shows(self, number: int | None) -> list[str]:
        """Those whose rounds fit most, and of these any that is planned, or that has been run."""
        wanted = self._showless.get(number, ())

        def evidence(show: str) -> tuple[int, int, bool, bool]:
            named = [(rounds_named(words, self._rounds[show]), kind) for words, kind in wanted]
            fitting = sum(any(each.kind == kind for each in rounds) for rounds, kind in named)
            planned = bool(number) and is_planned(self._work, show, number or 0)
            known = sum(bool(rounds) for rounds, _ in named)
            return fitting, known, planned, next_number(self._work, show) > 1

        found = {show: evidence(show) for show, rounds in self._rounds.items() if rounds}
        return [show for show in found if found[show] == max(found.values())]


def rounds_meant(outline: Outline, words: str) -> list[Round]:
    """Raises BadQuestion if the episode is past, or has no such round."""
    if outline.is_past:
        reason = "episode_played" if outline.episode else "episode_passed"
        raise BadQuestion(reason, episode=outline.facts, next=outline.next_number)
    if not (named := rounds_named(words, outline.rounds)):
        names = round_names(outline.rounds)
        raise BadQuestion("no_such_round", given=words, episode=outline.facts, rounds=names)
    return named


def _rounds_for(outline: Outline, words: str, question: Question) -> list[Round]:
    named = rounds_meant(outline, words)
    about = {"episode": outline.facts, "round": named[0].name if words else ""}
    if words and len(round_names(named)) > 1:
        raise BadQuestion("which_round", given=words, rounds=[f"{r.name} {r.part}" for r in named])
    if not (fitting := [each for each in named if each.kind == question.kind]):
        asks = list(dict.fromkeys(each.kind for each in named))
        raise BadQuestion("wrong_kind", kind=question.kind, asks=asks, **about)
    if question.chained and not (fitting := [each for each in fitting if each.chains]):
        raise BadQuestion("no_chains", **about)
    coming = [each for each in fitting if not outline.is_over(each)]
    if not coming and duplicate_key(question) not in map(duplicate_key, outline.had):
        raise BadQuestion("round_drawn", episode=outline.facts, round=fitting[-1].name)
    return coming or fitting


def _dealt(rounds: Sequence[Round], count: int) -> Iterable[Round]:
    """A round with a theme takes what it needs, others an even share, and the last the rest."""
    even = ceil(count / len(rounds))
    for round in rounds[:-1]:
        yield from [round] * (round.count if round.kind in THEMED else max(round.count, even))
    yield from [rounds[-1]] * count
