"""Why a row or a file was not taken, and the limits on both.

Each reason is worded by the macro `bank_<reason>` in templates/desk/question_faults.j2.
"""

from rules.engine.codec import Json

LARGEST_FILE = 25_000_000
LARGEST_UNPACKED = 150_000_000
MOST_ROWS = 2_000_000
"""Lines in a text file, counting empty ones."""
MOST_FILLED_ROWS = 250_000
"""In all of a file's sheets."""
MOST_COLUMNS = 60

_LONGEST_QUOTE = 80


class Fault(Exception):
    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts: Json = {"reason": reason} | {k: _quoted(v) for k, v in details.items()}


class BadRow(Fault):
    """One row, or one cell of it, cannot be taken as it stands."""


class BadFile(Fault):
    """Nothing can be taken from the file."""


def _quoted(detail: object) -> object:
    if not isinstance(detail, str):
        return detail
    text = detail.encode(errors="replace").decode()
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
