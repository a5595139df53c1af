"""One run of `questions fetch`. Each batch is a short transaction, and none is open in a wait.

The service never gives one session token the same question twice, so the token is kept for the
next run. If it has been given questions that never reached the bank, it is reset when it runs dry.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from math import ceil, inf

from sqlalchemy import select

from bot.errors import UserError
from bot.questions.adding import insert_questions
from bot.questions.fetching.categories import category_named
from bot.questions.fetching.service import MOST_AT_ONCE, Code, TriviaService
from bot.questions.fetching.typed import typed
from bot.questions.importing.open_trivia_db import question_in
from bot.questions.rows import duplicate_key
from bot.sheets.faults import BadRow
from bot.store.models import BankRow
from bot.store.work import Store, Work
from rules.engine.codec import Json, load
from rules.engine.questions import Question

_MOST_FRUITLESS = 5
"""Answers in a row that bring nothing unseen, although a working token never repeats."""


@dataclass(frozen=True)
class Wanted:
    count: int = MOST_AT_ONCE
    """New to the bank."""
    category: str | None = None
    filters: Mapping[str, str] = field(default_factory=dict)
    """The API's `difficulty` and `type`."""
    typed: bool = False


@dataclass
class Haul:
    added: Counter[str] = field(default_factory=Counter)
    """By kind."""
    known: int = 0
    unusable: int = 0
    ran_dry: bool = False


class Fetch:
    def __init__(self, store: Store, service: TriviaService) -> None:
        self.haul = Haul()
        self._store, self._service = store, service
        memo = store.transact(lambda work: work.recall("open_trivia_db"))
        memo = memo if memo.get("url") == service.url else {}
        self._token: str | None = memo.get("token")
        self._missed: bool = memo.get("missed", False)
        service.answered_at = datetime.fromisoformat(memo["at"]) if memo else None
        self._in_bank: set[tuple[str, ...]] = set()
        self._last_row = 0
        self._seen: set[str] = set()
        self._most_left = inf
        self._fruitless = 0

    def categories(self) -> dict[int, str]:
        names = self._service.categories()
        self._store.transact(self._save, self._missed)
        return names

    def run(self, wanted: Wanted, progress: Callable[[int], None] = lambda _: None) -> None:
        """Whatever stops it, `haul` says what the bank has gained."""
        filters = dict(wanted.filters)
        if wanted.category is not None:
            filters["category"] = str(category_named(wanted.category, self.categories()))
        self._learn(self._store.transact(self._new_rows))
        may_reset = True
        while short := wanted.count - self.haul.added.total():
            if self._most_left > 0:
                self._take_a_batch(short, filters, wanted.typed)
                progress(self.haul.added.total())
            elif self._token and self._missed and may_reset:
                self._service.reset(self._token)
                self._begin_session(self._token)
                may_reset = False
            else:
                self.haul.ran_dry = True
                return

    def _begin_session(self, token: str) -> str:
        self._token, self._missed, self._most_left = token, False, inf
        self._seen.clear()
        return token

    def _take_a_batch(self, short: int, filters: Mapping[str, str], as_typed: bool) -> None:
        if self._fruitless == _MOST_FRUITLESS:
            raise UserError("Open Trivia DB keeps answering with nothing new that I can use.")
        token = self._token or self._begin_session(self._service.new_token())
        amount = self._amount(short)
        self._store.transact(self._save, missed=True)  # in case of a kill before the next save
        batch = self._service.questions(token, amount, filters, self._note_loss)
        if batch.response_code == Code.TOKEN_NOT_FOUND:  # after six hours without use
            self._token = None
            self._fruitless += 1
        elif batch.response_code != Code.SUCCESS or not batch.results:
            self._most_left = amount - 1
        else:
            self._most_left -= len(batch.results)
            questions = self._read(batch.results)
            new = self._store.transact(self._add, questions, short, as_typed)
            self.haul.added.update(question.kind for question in new)
        self._store.transact(self._save, self._missed)

    def _amount(self, short: int) -> int:
        """The service gives all that is asked or nothing, so the last few are found by halving."""
        amount = min(MOST_AT_ONCE if self.haul.known else short, MOST_AT_ONCE)
        return amount if self._most_left == inf else min(amount, ceil(self._most_left / 2))

    def _note_loss(self) -> None:
        self._missed = True

    def _read(self, results: Sequence[Json]) -> list[Question]:
        questions = []
        for item in results:
            try:
                questions.append(question_in(item))
            except BadRow:
                self.haul.unusable += 1
        unseen = {question.id for question in questions} - self._seen
        self._seen |= unseen
        self._fruitless = 0 if unseen else self._fruitless + 1
        return questions

    def _add(
        self, work: Work, questions: Sequence[Question], most: int, as_typed: bool
    ) -> list[Question]:
        """Passes over any that the bank has or had, as whatever kind and with whatever answer."""
        self._learn(self._new_rows(work))
        forms = [(question, typed(question)) for question in questions]
        ids = [each.id for pair in forms for each in pair]
        held = select(BankRow.fingerprint).where(BankRow.fingerprint.in_(ids))
        taken, new = set(work.db.scalars(held)), list[Question]()
        for pair in forms:
            keys, own_ids = set(map(duplicate_key, pair)), {each.id for each in pair}
            if keys & self._in_bank or own_ids & taken:
                self.haul.known += 1
            elif len(new) == most:
                self._missed = True
            else:
                new.append(pair[as_typed])
                self._in_bank |= keys
                taken |= own_ids
        if new:
            insert_questions(work, new)
        return new

    def _new_rows(self, work: Work) -> Sequence[Json]:
        """With old wordings and deleted questions, which keep their rows."""
        rows = select(BankRow.id, BankRow.question).where(BankRow.id > self._last_row)
        return work.db.execute(rows).all()

    def _learn(self, rows: Sequence[Json]) -> None:
        for number, stored in rows:
            self._in_bank.add(duplicate_key(load(Question, stored)))
            self._last_row = max(self._last_row, number)

    def _save(self, work: Work, missed: bool) -> None:
        url, at = self._service.url, (self._service.answered_at or work.now).isoformat()
        work.remember("open_trivia_db", url=url, token=self._token, missed=missed, at=at)
