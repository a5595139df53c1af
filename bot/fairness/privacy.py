"""Removes addresses from a record, and the questions and answers that were never made public."""

from dataclasses import replace

from bot.addresses import TYPED_ADDRESS
from bot.mail.tokens import without_tags
from rules.engine.codec import Json, map_strings, walk
from rules.engine.log import Closed, Drawn, Entry, Paper, Played, Redrawn, Start
from rules.engine.questions import Question
from rules.parts.open_quizzes import AnswerSheet

WITHHELD = "(withheld)"
_NO_ADDRESS = "(@)"  # no longer than any address, so that an answer stays within its limit


def without_untold(log: list[Entry], events: list[Json]) -> tuple[list[Entry], list[Json]]:
    """An answer sheet is its player's alone, so being on one does not make an answer told."""
    others = [event for event in events if event["kind"] != AnswerSheet.kind]
    told = {each for each in walk(others) if isinstance(each, str)}
    if len(others) < len(events):  # a sheet gives an option by its words
        told.update(option for entry in log for q in _questions_in(entry) for option in q.options)
    return [_entry(entry, told) for entry in log], [_event(event, told) for event in events]


def without_addresses(value: Json) -> Json:
    """Masks addresses. Apply it to both log and events, so that the record still replays."""
    return map_strings(value, _without_address)


def _without_address(text: str) -> str:
    return (
        TYPED_ADDRESS.sub(_NO_ADDRESS, without_tags(text)) if "@" in text or "[" in text else text
    )


def _questions_in(entry: Entry) -> tuple[Question, ...]:
    match entry:
        case Drawn(questions=asked) | Redrawn(questions=asked) | Start(paper=Paper(asked)):
            return asked
    return ()


def _event(event: Json, told: set[str]) -> Json:
    if event["kind"] != AnswerSheet.kind:
        return event
    answers = [each and _answer(each, told) for each in event["fields"]["answers"]]
    return event | {"fields": event["fields"] | {"answers": answers}}


def _entry(entry: Entry, told: set[str]) -> Entry:
    questions = tuple(_question(question, told) for question in _questions_in(entry))
    match entry:
        case Start(paper=Paper() as paper):
            return replace(entry, paper=replace(paper, questions=questions))
        case Start(qualifier=Question() as qualifier):
            return replace(entry, qualifier=_question(qualifier, told))
        case Drawn() | Redrawn():
            return replace(entry, questions=questions)
        case Closed():
            return replace(entry, moves=tuple(_move(played, told) for played in entry.moves))
    return entry


def _question(question: Question, told: set[str]) -> Question:
    """Withholds a question that was never answered in public, so that it can be asked again."""
    plain = replace(question, also=(), wrong=(), judging="normal", comment="")
    if {question.text, question.answer} <= told:
        return plain
    clues = (WITHHELD,) * len(question.clues)
    credit = question.credit if question.text in told else ""
    return replace(plain, text=WITHHELD, answer=WITHHELD, options=(), clues=clues, credit=credit)


def _move(played: Played, told: set[str]) -> Played:
    if played.right is None:
        return played
    return replace(played, move=played.move | {"answer": _answer(played.move["answer"], told)})


def _answer(answer: str, told: set[str]) -> str:
    """Withholds an answer that was never told, except one letter, which may name an option."""
    return answer if len(answer) == 1 or answer in told else WITHHELD
