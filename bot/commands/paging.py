"""Long lists at the desk come a page at a time."""

import re

_PAGE = re.compile(r"(?i)(?:^|,? )(?:page ?)?([1-9]\d{0,5})\.?$")


def take_page(words: str) -> tuple[str, int]:
    """The other words, and the page that they end with, or 1."""
    found = _PAGE.search(words)
    return (words[: found.start()], int(found[1])) if found else (words, 1)
