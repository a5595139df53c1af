"""Finds listed phrases in text, ignoring letter case, apostrophes and hyphens."""

import re
from functools import cached_property

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


class Phrases:
    """A table of phrases, separated by commas."""

    def __init__(self, *tables: str) -> None:
        self.table = ",".join(tables)

    # Compiled when first used, since most replies need few of the tables.
    @cached_property
    def _anywhere(self) -> re.Pattern[str]:
        phrases = {" ".join(phrase.split()) for phrase in self.table.split(",")} - {""}
        longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
        any_one = "|".join(map(re.escape, longest_first))
        spelled = any_one.replace("'", "'?").replace(r"\ ", "[ ,-]{1,3}")
        return re.compile(rf"(?<![\w'])(?:{spelled})(?!\w|'\w)", re.I)

    def within(self, text: str) -> bool:
        return self._anywhere.search(text) is not None

    def opening(self, text: str) -> str:
        """The phrase that the text starts with, or nothing."""
        found = self._anywhere.match(text)
        return found[0] if found else ""

    def fill(self, text: str) -> bool:
        """Whether the text has no word outside this table."""
        return _WORD.search(self._anywhere.sub(" ", text)) is None
