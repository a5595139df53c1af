"""Searches a sorted text file in place, so that a word list takes no time to load."""

import mmap
from pathlib import Path


def mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def look_up(lines: mmap.mmap, key: str) -> str | None:
    """The rest of the line whose first word is the key."""
    wanted = key.encode("ascii", "replace")
    low, high = 0, len(lines)
    while low < high:
        start = lines.rfind(b"\n", 0, (low + high) // 2) + 1
        end = lines.find(b"\n", start)
        first, _, rest = lines[start:end].partition(b" ")
        if first == wanted:
            return rest.decode()
        low, high = (end + 1, high) if first < wanted else (low, start)
    return None
