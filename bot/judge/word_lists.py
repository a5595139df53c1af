"""The tables of words.toml, which explains them."""

import tomllib
from importlib.resources import files

_TABLES = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))


def _words(name: str) -> frozenset[str]:
    return frozenset(_TABLES[name].split())


def _phrases(name: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(phrase.split()) for phrase in _TABLES[name].split(","))


def _groups(name: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(str.strip, group.split("="))) for group in _TABLES[name].split(","))


ARTICLES = _words("articles")
PARTICLES = _words("particles")
PREPOSITIONS = _words("prepositions")
VERBS = _words("verbs")
PRONOUNS = _words("pronouns")
HEDGES = _phrases("hedges")
CHATTER = _words("chatter")
NEGATIONS = _words("negations")
NEGATING = _phrases("negating")
ALTERNATIVES = _words("alternatives")
SECOND_THOUGHTS = _words("second_thoughts")
GLOSSES = _words("glosses")
SHIFTS = _words("shifts")
QUALIFIERS = _words("qualifiers")
TITLES = _words("titles")
JUNIOR = _words("junior")
KINDS = _words("kinds")
TEAM_WORDS = _words("team_words")
PEOPLE = _words("people")
ABBREVIATIONS = _groups("abbreviations")
UNITS = _groups("units")
IRREGULAR_PLURALS = _groups("irregular_plurals")
NICKNAMES = _groups("nicknames")
SYNONYMS = _groups("synonyms")
CONTRASTS = _groups("contrasts")
WORKS = _words("works")
GROUPS = _words("groups")
PEERS: dict[str, list[str]] = {kind: names.split() for kind, names in _TABLES["peers"].items()}

UNIT_NAMES = frozenset(name for unit in UNITS for name in unit)
# Not "a": once the articles are cut, one that is left is a letter.
GRAMMAR = PARTICLES | PREPOSITIONS | VERBS | PRONOUNS | {"and", "an", "the"}
GOES_WITHOUT_SAYING = GRAMMAR | TITLES | KINDS
