"""Joins the player's passages into one text, numbering those typed under a question."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from bot.phrases import Phrases
from bot.reading.body.banners import without_banners
from bot.reading.body.footers import without_footers
from bot.reading.body.lines import WORD, By, Line
from bot.reading.body.questions import Questions
from bot.reading.body.receipts import as_correction, label_of

_POINTING = Phrases("below, inline, in line, interleaved, in red, in blue, in bold")
_ROUND_POINTING = Phrases(
    _POINTING.table,
    """see, please, pls, find, my, the, are, is, answer, answers, response, responses, reply,
    replies, move, guess, comments, and, as, hi, hello, thanks, each, question, questions, under""",
)
_OWN_LABEL = re.compile(r"\W{0,3}(?:(?:q|question |#)(\d\d?)\b|(\d\d?)[.):]\s+\S)", re.I)
_CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♦♣]")
_FATE = Phrases("keep, hold, discard, drop, toss, swap, exchange, trade, change")
Trim = Callable[[Sequence[str]], list[str]]


@dataclass
class Passage:
    """Lines of the player's with no quote between them."""

    above: list[str] = field(default_factory=list)
    """The quoted lines since the passage before. It was typed under or beside the last."""
    question: int | None = None
    questions_above: int = 0
    """How many were quoted since the passage before."""
    lines: list[str] = field(default_factory=list)
    ends_mail: bool = False

    @property
    def under(self) -> str:
        return self.above[-1] if self.above else ""


def points_below(line: str) -> bool:
    """Whether the line says only "see my answers below"."""
    return len(line) < 80 and _POINTING.within(line) and _ROUND_POINTING.fill(line)


def passages_in(
    lines: Sequence[Line], authors: Collection[By], questions: Questions, unsigned: Trim = list
) -> list[Passage]:
    passages = list(_passages(lines, authors, questions))
    has_more = len(passages) > 1
    for passage in passages:
        kept = without_footers(without_banners(passage.lines), is_list=questions.count > 1)
        kept = [line for line in kept if not (has_more and points_below(line))]
        passage.lines = _stripped(unsigned(_stripped(kept)))
    return [passage for passage in passages if passage.lines]


def _stripped(lines: Sequence[str]) -> list[str]:
    return "\n".join(lines).strip().splitlines()


def joined(passages: Sequence[Passage], questions: Questions) -> str:
    answers = [passage for passage in passages if passage.question]
    # Below the whole list, it may answer any of them. A lone question needs no number.
    if len(answers) == 1 and answers[0].questions_above == answers[0].question == questions.count:
        needs_number = questions.count == 1 and answers[0] is not passages[0]
        answers[0].question = 1 if needs_number else None
    numbered = questions.count > 0
    return "\n\n".join(_worded(p, numbered, p is passages[-1]) for p in passages)


def _passages(
    lines: Sequence[Line], authors: Collection[By], questions: Questions
) -> Iterator[Passage]:
    passage, seen = Passage(), set[int]()
    for line in lines:
        if line.by in authors:
            passage.lines.append(line.text)
        elif line.by in (By.QUOTE, By.CLIENT) and WORD.search(line.text):
            question = questions.number_at(line.text, passage.question)
            if any(passage.lines):
                yield passage
                passage, seen = Passage(), set()
            if question is not None:
                seen.add(question)
            passage.above.append(line.text)
            passage.lines, passage.question, passage.questions_above = [], question, len(seen)
    if any(passage.lines):
        passage.ends_mail = True
        yield passage


def _worded(passage: Passage, numbered: bool, is_last: bool) -> str:
    text = "\n".join(passage.lines)
    cards = _CARD.findall(passage.under)
    first, *others = passage.lines
    if len(cards) == 1 and WORD.search(first) and _FATE.fill(first):
        return "\n".join([f"{first} {cards[0]}", *others])
    if _has_label(passage):
        return text
    if label := label_of(passage.under):
        is_below_all = passage.ends_mail and all(map(label_of, ["", *passage.above][-2:]))
        return text if is_below_all else as_correction(label, text)
    if not numbered or not passage.question:
        return text
    return f"{passage.question}. " + (text if is_last else "\n".join(filter(None, passage.lines)))


def _has_label(passage: Passage) -> bool:
    """In "7. 42" under question 2, the 7 is the answer."""
    label = _OWN_LABEL.match(passage.lines[0])
    if not label or label[1]:
        return bool(label)
    is_answer_and_buzz = re.fullmatch(r"(?i)\d+\W+(?:buzz\w*\W*)?\d+\W*", passage.lines[0][:40])
    return int(label[2]) == passage.question or not is_answer_and_buzz
