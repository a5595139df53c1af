"""Removes addresses from a record, and the questions and answers that were never made public."""

from dataclasses import replace

from bot.addresses import TYPED_ADDRESS
from bot.mail.tokens import without_tags
from rules.engine.codec import Json, map_strings, walk
from rules.engine.log import Closed, Drawn, Entry, Played, Redrawn, Start
from rules.engine.questions import Question

WITHHELD = "(withheld)"
_NO_ADDRESS = "(@)"  # no longer than any address, so that an answer stays within its limit


def without_untold(log: list[Entry], events: list[Json]) -> list[Entry]:
    told = {each for each in walk(events) if isinstance(each, str)}
    return [_entry(entry, told) for entry in log]


def without_addresses(value: Json) -> Json:
    """Masks addresses. Apply it to both log and events, so that the record still replays."""
    return map_strings(value, _without_address)


def _without_address(text: str) -> str:
    return (
        TYPED_ADDRESS.sub(_NO_ADDRESS, without_tags(text)) if "@" in text or "[" in text else text
    )


def _entry(entry: Entry, told: set[str]) -> Entry:
    match entry:
        case Start(qualifier=Question() as qualifier):
            return replace(entry, qualifier=_question(qualifier, told))
        case Drawn() | Redrawn():
            return replace(entry, questions=tuple(_question(q, told) for q in entry.questions))
        case Closed():
            return replace(entry, moves=tuple(_move(played, told) for played in entry.moves))
    return entry


def _question(question: Question, told: set[str]) -> Question:
    """Withholds a question that was never answered in public, so that it can be asked again."""
    plain = replace(question, also=(), wrong=(), judging="normal", comment="")
    if {question.text, question.answer} <= told:
        return plain
    clues = (WITHHELD,) * len(question.clues)
    return replace(plain, text=WITHHELD, answer=WITHHELD, options=(), clues=clues)


def _move(played: Played, told: set[str]) -> Played:
    """Withholds an answer that was never told, except one letter, which may name an option."""
    if played.right is None or len(answer := played.move["answer"]) == 1 or answer in told:
        return played
    return replace(played, move=played.move | {"answer": WITHHELD})
