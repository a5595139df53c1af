"""Print candidates for the starter pack's word puzzles, a line each, like "PLAN?T PLANET".

    apt-get install wamerican-small wamerican-insane wbritish-insane
    python tools/make_word_puzzles.py

The words are those of wamerican-small with 5 to 10 letters, less any that is another of its words
plus an ending, in a seeded shuffle. Each loses one letter, chosen by the same seed among those
that no other word of the two "insane" lists fits, whatever its case or accents. Blanks that
spelling alone would fill are passed over.

The output is not fit to play as it stands. bot/questions/starter/words.txt holds its first lines,
less those that a model read as offensive, sexual, violent, grim, obscure or inflected.

The lists are SCOWL 2020.12.07, whose notice is in bot/reading/dictionary-licence.txt.
"""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from string import ascii_lowercase

from anyascii import anyascii

SEED = "buzzpost"
LISTS = Path("/usr/share/dict")
ENDINGS = "s es ed ing er ers est ly ness ment".split()
OBVIOUS_ENDINGS = "ing tion sion ness ment less able ous ful ity ive ize ly ed s".split()


def read_words(name: str) -> set[str]:
    return set(anyascii((LISTS / name).read_text(encoding="utf-8")).split())


def lot(name: str) -> bytes:
    """A seeded sort key. Unlike `random.shuffle`, it gives the same order in every Python."""
    return sha256(f"{SEED} {name}".encode()).digest()


def stems(word: str) -> Iterator[str]:
    """What the word might be built on: "baking" on "bake", "tried" on "try", "runner" on "run"."""
    for ending in filter(word.endswith, ENDINGS):
        stem = word.removesuffix(ending)
        yield from (stem, stem + "e", stem[:-1], stem[:-1] + "y")


def base_forms(common: set[str]) -> list[str]:
    plain = (word for word in common if word.isalpha() and word.islower() and 5 <= len(word) <= 10)
    return [word for word in plain if common.isdisjoint(stems(word))]


def is_obvious(word: str, place: int) -> bool:
    ending = max((len(ending) for ending in OBVIOUS_ENDINGS if word.endswith(ending)), default=0)
    return place >= len(word) - ending or word[place] == "q" or word[:place].endswith("q")


def fair_blanks(word: str, known: set[str]) -> Iterator[str]:
    for place in range(len(word)):
        blanked = f"{word[:place]}?{word[place + 1 :]}"
        fits = known.intersection(blanked.replace("?", letter) for letter in ascii_lowercase)
        if fits == {word} and not is_obvious(word, place):
            yield blanked


def puzzles(common: set[str], known: set[str]) -> Iterator[str]:
    for word in sorted(base_forms(common), key=lot):
        if blanked := min(fair_blanks(word, known), key=lot, default=None):
            yield f"{blanked} {word}".upper()


def main() -> None:
    common = read_words("american-english-small")
    known = read_words("american-english-insane") | read_words("british-english-insane")
    print(*puzzles(common, {word.lower() for word in known}), sep="\n")


if __name__ == "__main__":
    main()
