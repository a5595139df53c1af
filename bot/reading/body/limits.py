"""How much mail is read. Past a limit none of it is, since a part could be misread.

Each reason has a macro in templates/parts/mail_problems.j2. The limit on a whole mail's size is
LARGEST_MAIL, in bot/mail/message.py.
"""

from bot.reading.result import Problem

MOST_LINES = 1_000_000
"""In the whole mail. The largest attachment that fits has about half as many."""
MOST_PARTS = 200
DEEPEST_MIME = 20
LARGEST_SIGNED = 500_000
"""In bytes, of opaque S/MIME. Joining its pieces takes the square of their number."""
LONGEST_PART_HEADER = 4_000
LONGEST_HTML = 4_000_000
"""In characters, without embedded pictures."""
MOST_TAGS = 100_000
MOST_ATTRIBUTES = 1_000
DEEPEST_HTML = 500
"""Each mail in a quoted thread adds two to four levels."""
LONGEST_TEXT = 1_000_000
"""In characters, with all that is quoted."""
MOST_TEXT_LINES = 50_000
LONGEST_OWN_WORDS = 20_000
"""In characters, without quotes and footers."""


class UnreadableMail(Exception):
    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason, details)
        self.problem = Problem("unreadable", reason, None, details)


def check(amount: int, limit: int, reason: str) -> None:
    if amount > limit:
        raise UnreadableMail(reason, limit=limit)
