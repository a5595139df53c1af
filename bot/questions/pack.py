"""The starter pack: model-written questions that come with Buzzpost."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.questions.kinds import FINISHERS
from rules.engine.codec import load
from rules.engine.questions import Question

_FILES = (
    "qualifiers.toml",
    "double_duty.toml",
    "word_bridge.toml",
    "in_other_words.toml",
    "initial_impressions.toml",
    "one_letter_away.toml",
    "general_knowledge.toml",
    "true_or_false.toml",
    "four_clues.toml",
)


@cache
def starter_pack() -> tuple[Question, ...]:
    """Every starter question, always in the same order, which a chained theme relies on."""
    written = (question for name in _FILES for question in _read(name))
    return (*written, *_word_puzzles())


def _read(name: str) -> list[Question]:
    """A file's top-level keys are defaults for its `[[question]]` tables."""
    defaults = tomllib.loads(_source(name))
    tables = defaults.pop("question")
    return [load(Question, defaults | table) for table in tables]


def _word_puzzles() -> list[Question]:
    """Each line but the comments reads like "PLAN?T PLANET"."""
    lines = _source("words.txt").splitlines()
    pairs = (line.split() for line in lines if not line.startswith("#"))
    return [FINISHERS["word"](Question("word", blanked, word)) for blanked, word in pairs]


def _source(name: str) -> str:
    return (files("bot.questions") / "starter" / name).read_text(encoding="utf-8")
