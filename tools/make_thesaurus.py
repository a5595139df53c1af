"""Writes the judge's thesaurus from WordNet 3.0.

    apt-get install wordnet-base
    python -m tools.make_thesaurus [/usr/share/wordnet]

The file is sorted, so that it can be searched in place. It has two kinds of line:

    thighbone 7x2           a name, less its spaces, and its senses: nouns first, commonest first
    :7x2 8d 7wz 7y0         a sense, its field and marks, the senses above it, and its wholes

A field is the number of WordNet's lexicographer file. The mark "n" is for a named person, place or
thing, and "d" for one that is distinct from the others of its kind. Lists are joined by commas.
WordNet's notice is in bot/judge/thesaurus-licence.txt.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_letters, digits

TARGET = Path(__file__).parents[1] / "bot/judge/thesaurus.txt"
PARTS = {"n": "noun", "a": "adj", "v": "verb"}
FIGURES = digits + ascii_letters
ANIMAL, PERSON = 5, 18
# A cheetah is never a leopard, where a boat may well be a ship. Each is a name and which sense.
DISTINCT = """
    animal:1 plant:2 fungus:1 body_part:1 chemical_element:1 compound:2 mineral:1 gem:2 alloy:1
    musical_instrument:1 natural_language:1 monetary_unit:1 unit_of_measurement:1 edible_fruit:1
    edible_nut:1 vegetable:1 herb:2 spice:2 cheese:1 liquor:1 elementary_particle:1 athletic_game:1
    chessman:1 calendar_month:1 day_of_the_week:1 season:2 letter:2 integer:1 polygon:1
    wood:1 grain:2
"""


@dataclass
class Synset:
    field: int
    names: list[str]
    gloss: list[str]
    links: list[tuple[str, str]]
    """WordNet's symbol for the kind of link, and the synset that it leads to."""

    def linked(self, *symbols: str) -> list[str]:
        return list(dict.fromkeys(to for symbol, to in self.links if symbol in symbols))


def rows(path: Path) -> Iterator[list[str]]:
    lines = path.read_text("ascii").splitlines()
    return (line.split() for line in lines if not line.startswith(" "))


def read_synsets(folder: Path) -> dict[str, Synset]:
    synsets = {}
    for letter, part in PARTS.items():
        for row in rows(folder / f"data.{part}"):
            end = 4 + 2 * int(row[3], 16)
            places = range(end + 1, end + 1 + 4 * int(row[end]), 4)
            links = [(row[at], row[at + 2].replace("s", "a") + row[at + 1]) for at in places]
            # Of similar adjectives, only the link from a satellite to its head leads up.
            links = [link for link in links if link[0] != "&" or row[2] == "s"]
            synsets[letter + row[0]] = Synset(
                int(row[1]), row[4:end:2], row[row.index("|") + 1 :], links
            )
    return synsets


def read_index(folder: Path) -> Iterator[tuple[str, list[str]]]:
    for letter, part in PARTS.items():
        for row in rows(folder / f"index.{part}"):
            yield row[0], [letter + offset for offset in row[-int(row[2]) :]]


def key(name: str) -> str:
    """As the judge joins an answer's words."""
    return re.sub(r"(?<![^_])(the|an?)_|[^a-z0-9]", "", name.lower())


def read_names(folder: Path, synsets: dict[str, Synset]) -> dict[str, list[str]]:
    names = defaultdict[str, list[str]](list)
    for name, senses in read_index(folder):
        names[key(name)] += senses
    for plural, singular, *_ in rows(folder / "noun.exc"):
        names[key(plural)] += names.get(key(singular), [])
    listed = set(names)
    for short, sense in without_middle_names(synsets):
        if short not in listed:
            names[short].append(sense)
    return {name: list(dict.fromkeys(senses)) for name, senses in names.items() if name and senses}


def without_middle_names(synsets: dict[str, Synset]) -> Iterator[tuple[str, str]]:
    """WordNet has Samuel Langhorne Clemens, and not Samuel Clemens."""
    for sense, synset in synsets.items():
        if synset.field == PERSON and synset.linked("@i"):
            for words in (name.split("_") for name in synset.names):
                if len(words) > 2 and all(word.istitle() for word in words):
                    yield key(words[0] + words[-1]), sense


def below(synsets: dict[str, Synset], roots: set[str]) -> set[str]:
    found, fresh = set[str](), roots
    while fresh:
        fresh = {kind for sense in fresh for kind in synsets[sense].linked("~")} - found
        found |= fresh
    return found


def link_the_young(synsets: dict[str, Synset], nouns: dict[str, list[str]]) -> None:
    """Only its definition, "young domestic cat", ties a kitten to a cat."""
    for sense in below(synsets, {nouns["young"][0]}):
        named = (nouns[word][0] for word in synsets[sense].gloss if word in nouns)
        synsets[sense].links += [
            ("@", it) for it in named if synsets[it].field == ANIMAL and it != sense
        ]


def lines(folder: Path) -> Iterator[str]:
    synsets = read_synsets(folder)
    nouns = {name: senses for name, senses in read_index(folder) if senses[0][0] == "n"}
    link_the_young(synsets, nouns)
    roots = (root.split(":") for root in DISTINCT.split())
    apart = below(synsets, {nouns[name][int(number) - 1] for name, number in roots})
    codes = {
        sense: "".join(FIGURES[at // 62**place % 62] for place in (2, 1, 0))
        for at, sense in enumerate(synsets)
    }

    def listed(senses: list[str]) -> str:
        return ",".join(codes[sense] for sense in senses if sense in codes)

    for name, senses in read_names(folder, synsets).items():
        yield f"{name} {listed(senses)}"
    for sense, synset in synsets.items():
        mark = "n" if synset.linked("@i") else "d" * (sense in apart)
        above, wholes = synset.linked("@", "@i", "&"), synset.linked("#p", "#s", "#m", "\\")
        yield f":{codes[sense]} {synset.field}{mark} {listed(above)} {listed(wholes)}".rstrip()


if __name__ == "__main__":
    source = Path(sys.argv[1] if sys.argv[1:] else "/usr/share/wordnet")
    TARGET.write_text("".join(f"{line}\n" for line in sorted(lines(source))), "ascii")
