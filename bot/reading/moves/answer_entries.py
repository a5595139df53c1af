"""Groups what a reply says into entries: an answer and its buzz number, and perhaps a label."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.reading.moves.part import ANSWERS, DOUBT, Unclear
from bot.reading.moves.patterns import Fact

PASSED = ("pass", None)


class Option(NamedTuple):
    typed: str
    letters: tuple[str | None, ...]
    """What it means for each question."""


@dataclass
class Entry:
    labels: list[int] = field(default_factory=list)
    """Its questions, from 1, or from -1 for the last."""
    answer: Fact | None = None
    buzz: int | None = None
    facts: dict[str, Any] = field(default_factory=dict)
    """How it was said. grammar/questions.toml explains each."""

    @property
    def is_empty(self) -> bool:
        return self.answer is None and self.buzz is None

    @property
    def lacks_buzz(self) -> bool:
        return self.buzz is None and self.answer not in (None, PASSED)

    def ends_before(self, slot: str, value: Any) -> bool:
        """Whether this fact starts a new entry: it is a label, or something that this one has."""
        if slot == "label":
            return not self.is_empty or bool(self.labels)
        if slot in ANSWERS:
            repeats = "label" in self.facts and self.answer == (slot, value)
            return self.answer is not None and not repeats
        if slot in ("named", "old"):  # they come before the answer that they are about
            return self.answer is not None and self.buzz is not None
        is_done = self.buzz is not None or (self.answer == PASSED and "line" in self.facts)
        return slot in ("buzz", "bare") and is_done

    def take(self, slot: str, value: Any) -> None:
        if slot in ("label", "for"):
            self.labels += [] if value in self.labels else [value]
            self.facts |= {"labelled": None, slot: None}
        elif slot in ANSWERS:
            self.answer = slot, value
            self.facts |= {"buzz_first": None} if "bare" in self.facts else {}
        elif slot in ("buzz", "bare"):
            self.buzz = value
            self.facts |= {slot: None} | ({"buzz_below": None} if "line" in self.facts else {})
        elif slot == "same":
            self._agree_with(value)
        elif slot != "line" or not self.is_empty:
            self.facts[slot] = value

    def _agree_with(self, other: Option) -> None:
        """Raises Unclear unless the letter and the words of "B) Jupiter" agree."""
        assert self.answer
        one: Option = self.answer[1]
        pairs = zip(one.letters, other.letters, strict=True)
        agreed = tuple(a if a == b else None for a, b in pairs)
        if not any(agreed):
            raise Unclear("several", found=[one.typed, other.typed])
        self.answer = "option", Option(one.typed, agreed)

    def joined(self, other: "Entry", ask: str) -> "Entry":
        """Merges two entries for one question. Raises Unclear if they differ."""
        for pair in ((self.answer, other.answer), (self.buzz, other.buzz)):
            if None not in pair and pair[0] != pair[1]:
                raise Unclear("several", ask, found=list(map(as_typed, pair)))
        buzz = other.buzz if self.buzz is None else self.buzz
        repeats = {DOUBT: None} if None not in (self.buzz, other.buzz) else {}  # as in "50-50"
        facts = self.facts | other.facts | repeats
        return Entry(other.labels, self.answer or other.answer, buzz, facts)


def as_typed(said: Any) -> str:
    value = said[1] if isinstance(said, tuple) else said
    return value.typed if isinstance(value, Option) else "pass" if value is None else str(value)


def entries_in(facts: Sequence[Fact]) -> list[Entry]:
    entries = [Entry()]
    for slot, value in _spelled_out(facts):
        if entries[-1].ends_before(slot, value):
            entries.append(Entry())
        entries[-1].take(slot, value)
    _share_a_lone_buzz(entries)
    return entries


def _spelled_out(facts: Sequence[Fact]) -> Iterator[Fact]:
    for slot, value in facts:
        if slot == "options":
            yield from (("option", option) for option in value)
        elif slot == "first":
            yield from (("for", n + 1) for n in range(value))
        else:
            yield slot, value


def _share_a_lone_buzz(entries: Sequence[Entry]) -> None:
    """Applies one buzz number on a line below several answers to them all, as a proposal."""
    *others, last = entries
    lacking = [entry for entry in others if entry.lacks_buzz]
    if "buzz_below" in last.facts and lacking and all(entry.buzz is None for entry in others):
        for entry in (*lacking, last):
            entry.buzz, entry.facts[DOUBT] = last.buzz, None


def add_passes(
    placed: dict[int, Entry], facts: Sequence[Fact], open_ones: Sequence[int], count: int
) -> None:
    """Applies "pass on the rest" and the like."""
    said = dict(facts)
    if "pass_on" not in said:
        return
    if said["pass_on"] == "all" and placed:
        raise Unclear("answer_or_pass")
    how = dict.fromkeys({"labelled"} | ({"skip"} & said.keys()))
    for at in range(count) if said["pass_on"] == "all" else open_ones:
        placed.setdefault(at, Entry(answer=PASSED, facts=dict(how)))


def add_buzzes(
    placed: dict[int, Entry], facts: Sequence[Fact], open_ones: Sequence[int], count: int
) -> None:
    """Applies "buzzers: 10, 20, 30", "37 for all" and the like."""
    listed, shared = ([n for slot, n in facts if slot == kind] for kind in ("listed", "shared"))
    lacking = [at for at in sorted(placed) if placed[at].lacks_buzz] if placed else open_ones
    places = range(count) if len(listed) == count or (shared and not lacking) else lacking
    if len(shared) + bool(listed) > 1 or (listed and len(listed) != len(places)):
        raise Unclear("which_buzz")
    for at, buzz in zip(places, listed or shared * count, strict=False):
        entry = placed.setdefault(at, Entry())
        if entry.buzz not in (None, buzz):
            raise Unclear("which_buzz")
        entry.buzz = buzz
