"""Runs a show's script over a log. The same log always gives the same events and open step."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.engine.asks import Ask, Asks, Guess, Illegal, Quiz, Response
from rules.engine.chance import Chance, episode_key
from rules.engine.codec import dump, load_move
from rules.engine.events import Asked, Event, MissedDeadline, MoveLapsed, PlayedForYou, Seat, Told
from rules.engine.history import place_of_step, standing
from rules.engine.league import Outcome
from rules.engine.log import Closed, Diverged, Drawn, Entry, Played, Replaced, Restored, Start
from rules.engine.questions import Need, Question
from rules.engine.script import Key, Replies, Step
from rules.engine.show import Show
from rules.engine.table import Table


class Game:
    def __init__(self, show: Show, secret: str, start: Start) -> None:
        if start.revision > show.revision:
            raise Diverged(f"the episode began under revision {start.revision} of the rules")
        self._secret, self._entries = start.fresh_secret or secret, start.entries
        key = episode_key(self._secret, start.entries)
        settings = show.settings.model_validate(start.settings)
        casting = show.casting(settings)
        self.table = Table(Chance(key), start, casting.entries_by_seat(start))
        self.questions: dict[str, Question] = {}
        if start.paper:
            self.questions |= {question.id: question for question in start.paper.questions}
        self.needs: list[Need] = []
        """One for each draw so far."""
        self.answered_ahead: dict[str, Question] = {}
        """By the name of the ask."""
        self.waiting: Step | Need | None = None
        self.outcome: Outcome | None = None
        self.moved_ahead: set[Seat] = set()
        """The seats whose early moves the last closed step brought into play."""
        self._step = Step({})
        """As the script put it."""
        self._take_of_last_step = 1
        self._replies: list[Replies] = []
        self._lone_moves: dict[Key, Any] = {}
        self._script = show.script(self.table, settings)
        self.table.tell(casting.result(start))
        if self.table.seats or casting.is_open:
            self._resume(None)
        else:
            self.outcome = Outcome((), {})

    @property
    def told(self) -> Sequence[Told]:
        return self.table.told

    @property
    def board(self) -> list[Event]:
        return list(self.table.board())

    @property
    def consulted(self) -> list[Key]:
        """The answers whose rulings the last closed step used."""
        return [key for replies in self._replies for key in replies.consulted]

    @property
    def unplayed_answers(self) -> list[Played]:
        """Given ahead, and waiting. Each step repeats them, to rule on those that it plays."""
        return [early.played for early in self.table.early.answers()]

    @property
    def unplayed_questions(self) -> list[tuple[str, Question]]:
        """Those that the open step asks, or that an earlier one asked ahead, with their names.

        Seats may be asked different questions under one name.
        """
        step = self._step if isinstance(self.waiting, Step) else Step({})
        due = [each for named in (*step.asks.values(), step.anyone) for each in named.items()]
        asks = [*due, *((name, ask) for _, name, ask in step.ahead)]
        put = ((name, ask.question_id) for name, ask in asks if isinstance(ask, Quiz | Guess))
        return [(name, self.questions[id_]) for name, id_ in dict.fromkeys(put)]

    def apply(self, entry: Entry) -> None:
        match self.waiting, entry:
            case Need() as need, Drawn(questions=questions) if len(questions) == need.count:
                self.needs.append(need)
                self.questions |= {question.id: question for question in questions}
                self._resume(questions)
            case Step() as step, Closed(moves=moves, take=take, fresh_secret=secret):
                if take:
                    self._begin_take(take, secret)
                self._close(step, moves)
            case _, Restored(secret=secret, take=int(take)):
                self._begin_take(take, secret)
                self.table.chance.redraw_the_untold()
            case _, Replaced(seat=seat, career=career) if seat in self.table.careers:
                self.table.careers[seat] = career
                self.table.early.void_seat(seat)
            case _:
                raise Diverged(f"the rules do not expect this {entry.kind!r} entry")

    def _begin_take(self, take: int, secret: str | None) -> None:
        self.table.chance.begin_take(take, episode_key(secret or self._secret, self._entries))

    def _close(self, step: Step, played: Sequence[Played]) -> None:
        played = self._after_repeats(played)
        newcomers = self.table.admit(p.seat for p in played) if step.anyone else ()
        asks = {**step.asks, **dict.fromkeys(newcomers, step.anyone)}
        _check_all_made(asks, played)
        moves, rulings = {}, {}
        for p in played:
            ask = asks[p.seat][p.name]
            move = _checked(ask, p)
            if ask.ahead:
                self.table.early.keep(ask, move, p)
                if isinstance(ask, Quiz):
                    self.answered_ahead[p.name] = self.questions[ask.question_id]
            else:
                moves[p.seat, p.name], rulings[p.seat, p.name] = move, p.right
        missed = {(p.seat, p.name) for p in played if p.defaulted}
        for seat in sorted({seat for seat, _ in missed}.difference(newcomers)):
            # In a crowd, telling everyone of each would grow with the square of its size.
            self.table.tell(MissedDeadline(seat), [seat] if step.anyone else None)
        self._replies, self.moved_ahead = [], set()
        self._resume(self._reply(moves, rulings, missed, newcomers))

    def _after_repeats(self, played: Sequence[Played]) -> Sequence[Played]:
        """Takes the new rulings from the answers that a step repeats. Returns its own moves."""
        waiting = self.unplayed_answers
        repeats, own = played[: len(waiting)], played[len(waiting) :]
        if [replace(p, right=p.right is not None) for p in repeats] != [
            replace(p, right=True) for p in waiting
        ]:
            raise Diverged("the step does not repeat the answers that were given ahead")
        self.table.early.rule_again({(p.seat, p.name): p for p in repeats})
        return own

    def _reply(
        self,
        moves: Mapping[Key, Any],
        rulings: Mapping[Key, bool | None],
        missed: Collection[Key] = (),
        newcomers: Sequence[Seat] = (),
    ) -> Replies:
        """These moves, with those of the step that were made ahead or unasked."""
        early = self.table.early.in_play
        made = {**{key: each.move for key, each in early.items()}, **moves, **self._lone_moves}
        asked = ((seat, name) for seat, named in self._step.asks.items() for name in named)
        ruled = {**{key: each.played.right for key, each in early.items()}, **rulings}
        replies = Replies(
            made | {key: None for key in asked if key not in made},
            {key: right for key, right in ruled.items() if right is not None},
            missed,
            newcomers,
        )
        self.moved_ahead |= {seat for seat, _ in early}
        self._replies.append(replies)
        return replies

    def _resume(self, value: object) -> None:
        try:
            request = self._script.send(value)
            while isinstance(request, Step) and (request := self._reach(request)).is_empty:
                request = self._script.send(self._reply({}, {}))
        except StopIteration as end:
            self.waiting, self.outcome = None, end.value
            if self.table.exhibition:
                self.outcome = Outcome(end.value.winners, end.value.winnings)
        else:
            self.waiting = request

    def _reach(self, step: Step) -> Step:
        """Returns what there is to ask, which may be nothing."""
        early = self.table.early
        self._step = step if self.table.express else replace(step, ahead=())
        left = early.reach(self._step)
        for (seat, name), lapsed in early.lapsed.items():
            self.table.tell(MoveLapsed(Asked.of(name, lapsed.ask), lapsed.played.move), [seat])
        left = self._play_lone_moves(left)
        if not left.asks and not step.anyone:
            return left
        left = replace(early.offer(left, self._step.ahead), anyone=step.anyone)
        if self._take_of_last_step != self.table.chance.take:
            # The void take may have told how they turn out, and nobody may play on knowing that.
            self._take_of_last_step = self.table.chance.take
            early.void_answers()
        return left

    def _play_lone_moves(self, step: Step) -> Step:
        """Returns what is left to ask."""
        self._lone_moves = {}
        left: dict[Seat, dict[str, Ask[Any]]] = {}
        for seat, asks in step.asks.items():
            for name, ask in asks.items():
                if (move := ask.only_move()) is None:
                    left.setdefault(seat, {})[name] = ask
                else:
                    self._lone_moves[seat, name] = move
                    self.table.tell(PlayedForYou(Asked.of(name, ask), dump(move)), [seat])
        return Step(left)


def _check_all_made(asks: Mapping[Seat, Asks], played: Sequence[Played]) -> None:
    """An optional move ahead may be absent: `Unanswered` takes such moves out."""
    made = {(p.seat, p.name) for p in played}
    wanted = {
        (seat, name)
        for seat, named in asks.items()
        for name, ask in named.items()
        if not (ask.ahead and ask.optional) or (seat, name) in made
    }
    if made != wanted or len(made) != len(played):
        raise Diverged("the logged moves are not those that the rules ask for")


def _checked(ask: Ask[Any], played: Played) -> Any:
    where = f"seat {played.seat}'s {played.name}"
    move = load_move(ask, played.move)
    if move is None:
        if ask.optional:
            return None
        raise Diverged(f"{where} is missing")
    try:
        ask.check(move)
    except Illegal as illegal:
        raise Diverged(f"{where} is illegal: {illegal.reason}") from illegal
    if ask.missing(move) and move != ask.default(move):
        raise Diverged(f"{where} is incomplete")
    if (isinstance(move, Response) and move.answer is not None) != (played.right is not None):
        raise Diverged(f"{where} must have a ruling if, and only if, it is an answer")
    return move


def replay(show: Show, secret: str, log: Sequence[Entry]) -> Game:
    start, *rest = standing(log)
    if not isinstance(start, Start):
        raise Diverged("the log does not begin with the episode's start")
    game = Game(show, secret, start)
    for entry in rest:
        game.apply(entry)
    return game


def told_before(show: Show, secret: str, log: Sequence[Entry], step: int) -> int:
    """How many events come before this step's close, and so would outlast its retake."""
    entries = standing(log)
    return len(replay(show, secret, entries[: place_of_step(entries, step)]).told)
