"""Questions: which answer and buzz number go with which."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Any

from bot.reading.dictionary import is_ordinary
from bot.reading.moves import cards, numbers
from bot.reading.moves.amounts import counted
from bot.reading.moves.answer_entries import (
    Entry,
    Option,
    add_buzzes,
    add_passes,
    as_typed,
    entries_in,
)
from bot.reading.moves.answers import AnswerTerminals
from bot.reading.moves.options import Options
from bot.reading.moves.part import DOUBT, TORN, Message, Part, Settled, Unclear, versions
from bot.reading.moves.patterns import Fact, Terminal
from bot.reading.moves.responses import OpenQuestion
from bot.reading.moves.tokens import LABEL, LINE, fold, tokenize
from rules.engine.asks import HIGHEST_BUZZ, Asks, Quiz, TossUp

_KINDS_OF_ANSWER = """quoted name numbered_name name_in_doubt figure title any_words initial
    after_label title_after_label""".split()


class QuestionsPart(Part):
    section = "questions"
    also_hears = ("line",)

    def __init__(self, asks: Asks, message: Message, not_ours: Collection[int] = ()) -> None:
        """`not_ours` has the number of any tie-breaker."""
        self._not_ours = not_ours
        self._names = list(asks)
        self._quizzes = [ask for ask in asks.values() if isinstance(ask, Quiz)]
        self._buzzing = any(isinstance(ask, TossUp) for ask in self._quizzes)
        self._options = [Options(ask.options, message.tokens) for ask in self._quizzes]
        super().__init__(asks, message)

    @property
    def terminals(self) -> dict[str, Terminal]:
        in_words = any(not ask.options for ask in self._quizzes)
        answers = AnswerTerminals(self.message) if in_words else None
        return {kind: getattr(answers, kind, _nothing) for kind in _KINDS_OF_ANSWER} | {
            "option": self._option if any(ask.options for ask in self._quizzes) else _nothing,
            "line_in_a_list": answers.whole_line if answers and self._may_be_a_list() else _nothing,
            "letter": self._letter,
            "letters": self._letters,
            "buzz_number": self._buzz_number if self._buzzing else _nothing,
            "in_figures": self._in_figures,
            "tossup": lambda at: [(at, None)] * self._buzzing,
            "one_card": cards.terminals(self.tokens)["one_card"],
            "listed": lambda at: self._ours(self._label(at)),
            "any_number": lambda at: self._ours(numbers.whole(self.tokens, at)),
            "echo": self._echo,
            "posed": self._posed,
            "counted": lambda at: counted(self.tokens, at, self._quizzes),
            "question_number": self._question_number,
        }

    def _may_be_a_list(self) -> bool:
        """Whether it has no numbering, and lines enough for an answer on each."""
        keys = [token.key for token in self.tokens]
        return LABEL not in keys and keys.count(LINE) + 1 >= len(self._quizzes) > 2

    def _ours(self, labels: Iterator[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        return ((end, number) for end, number in labels if number not in self._not_ours)

    def _option(self, at: int) -> Iterator[tuple[int, Option]]:
        by_end: dict[int, list[str | None]] = {}
        for n, (ask, options) in enumerate(zip(self._quizzes, self._options, strict=True)):
            for end, option in list(options.named(at)) or options.mistyped(at):
                letters = by_end.setdefault(end, [None] * len(self._quizzes))
                letters[n] = ask.letters[ask.options.index(option)]
        for end, letters in by_end.items():
            yield end, Option(self.message.typed(at, end), tuple(letters))

    def _letter(self, at: int) -> Iterator[tuple[int, Option]]:
        """Reads an option's letter. One just past the last option is kept, to be refused."""
        key = self.tokens[at].key.upper()
        if key in "ABCDEFGH" and len(key) == 1 and any(ask.options for ask in self._quizzes):
            meant = next((option for _, option in self._option(at)), None)
            if meant is None or any(key in ask.letters for ask in self._quizzes):
                yield at + 1, Option(key, (key,) * len(self._quizzes))

    def _letters(self, at: int) -> Iterator[tuple[int, tuple[Option, ...]]]:
        """One for each question, run together as in "CBD" or "TFFT"."""
        token, count = self.tokens[at], len(self._quizzes)
        if len(token.key) == count > 1 and (token.text.isupper() or not is_ordinary(token.key)):
            found = list(map(_by_letter, self._quizzes, token.key))
            if all(found):
                yield at + 1, tuple(Option(token.text, (each,) * count) for each in found)

    def _buzz_number(self, at: int) -> Iterator[tuple[int, int]]:
        return ((end, n) for end, n in numbers.whole(self.tokens, at) if n < 10 * HIGHEST_BUZZ)

    def _in_figures(self, at: int) -> Iterator[tuple[int, int]]:
        return self._buzz_number(at) if self.tokens[at].kind == "number" else iter(())

    def _question_number(self, at: int) -> Iterator[tuple[int, int]]:
        return ((end, n) for end, n in numbers.small(self.tokens, at) if 0 < n <= len(self._names))

    def _echo(self, at: int) -> Iterator[tuple[int, None]]:
        """Words of the one question, as in "the capital of Peru"."""
        end, is_alone = at, len(self._quizzes) == 1
        while is_alone and self.tokens[end].key in self._posed_words:
            end += 1
            if end - at > 1:
                yield end, None

    @cached_property
    def _posed_words(self) -> set[str]:
        return {"the", *(word.key for word in tokenize(self.ask.text) if word.kind == "word")}

    def _posed(self, at: int) -> Iterator[tuple[int, int]]:
        """A question copied out in full."""
        for number, ask in enumerate(self._quizzes, 1):
            yield from ((end, number) for end in self.message.past(ask.text, at))

    def settle(self, facts: Sequence[Fact]) -> Settled:
        if (TORN, None) in facts:
            offered = [fact for fact in facts[: facts.index((TORN, None))] if fact[1] is not None]
            raise Unclear("several", found=list(map(as_typed, offered[-2:])))
        settled, last = Settled(), list[int]()
        for stated in versions(facts):
            entries = entries_in(stated)
            if last and not entries[0].labels and len(self._names) > 1:
                # "2. crane, no wait, heron": the change is most likely to the last one named.
                entries[0].labels, entries[0].facts[DOUBT] = last, None
            settled.weak += sum(entry.is_empty and bool(entry.labels) for entry in entries)
            self._add(settled, [entry for entry in entries if not entry.is_empty], stated)
            last = entries[-1].labels
        return settled

    def _add(self, settled: Settled, entries: Sequence[Entry], facts: Sequence[Fact]) -> None:
        had, count = self._had(settled), len(self._names)
        open_ones = [at for at, ask in enumerate(self._quizzes) if ask.missing(had[at])]
        placed = self._placed(entries, had, open_ones)
        add_passes(placed, facts, open_ones, count)
        add_buzzes(placed, facts, open_ones, count)
        doubtful = set()
        for at, entry in placed.items():
            name, ask = self._names[at], self._quizzes[at]
            question = OpenQuestion(at, name, ask, had[at])
            settled.moves[name] = ask.merge(settled.moves.get(name), question.response(entry))
            settled.weak += "buzz_first" in entry.facts or entry.answer is None
            if question.is_doubtful(entry, placed.values(), self.message.names):
                doubtful.add(name)
        # Without labels, an answer's place depends on all the others.
        in_turn = not any("labelled" in entry.facts for entry in placed.values())
        is_short = len(entries) < count and any(entry.answer for entry in entries)
        everything = {self._names[at] for at in placed}
        miscounts = dict(facts).get("total", count) not in (count, len(placed))
        in_doubt = miscounts or (in_turn and (doubtful or is_short))
        settled.doubtful |= everything if in_doubt else doubtful

    def _had(self, settled: Settled) -> list[Any]:
        """For each question, what is held and what this reply has said so far."""
        held, said = self.message.held, settled.moves
        return [
            ask.merge(held.get(name), said[name]) if name in said else held.get(name)
            for name, ask in zip(self._names, self._quizzes, strict=True)
        ]

    def _placed(
        self, entries: Sequence[Entry], had: Sequence[Any], open_ones: Sequence[int]
    ) -> dict[int, Entry]:
        count, placed = len(self._names), dict[int, Entry]()
        labels = [_labels(entry, had) for entry in entries]
        if count == 1:
            labels = [each or [1] for each in labels]
        elif not any(labels):
            in_turn = range(count) if len(entries) == count else open_ones
            labels = [[at + 1] for at in in_turn] if len(in_turn) == len(entries) else labels
        else:
            for entry in entries:
                entry.facts["labelled"] = None
        for entry, own in zip(entries, labels, strict=True):
            if not own:
                raise Unclear("which_question")
            for label in own:
                if not 0 < abs(label) <= count:
                    raise Unclear("no_such_question", number=label)
                at = label - 1 if label > 0 else count + label
                placed[at] = placed.get(at, Entry()).joined(entry, self._names[at])
        return placed


def _labels(entry: Entry, had: Sequence[Any]) -> list[int]:
    """The entry's labels, or else that of the question whose answer it says that it replaces."""
    if "every" in entry.facts:
        return list(range(1, len(had) + 1))
    old = fold(entry.facts.get("old", ""))
    answers = (fold(each.answer) if each and each.answer else None for each in had)
    return entry.labels or [n for n, answer in enumerate(answers, 1) if answer == old][:1]


def _nothing(at: int) -> Sequence[tuple[int, None]]:
    return ()


def _by_letter(ask: Quiz, key: str) -> str | None:
    initials = {"t": "A", "f": "B"} if ask.options == ("True", "False") else {}
    return initials.get(key) or (key.upper() if key.upper() in ask.letters else None)
