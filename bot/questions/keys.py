"""What the bank looks a question up by, so that it never has to load them all."""

import re
from hashlib import sha256

from anyascii import anyascii

from rules.engine.questions import Question

_STRAIGHTENED = str.maketrans("‘’“”–—", "''\"\"--")
_BETWEEN_WORDS = re.compile(r"\W+")


def lookup_columns(question: Question) -> dict[str, str]:
    """These are stored, so a change to either needs a migration."""
    q = question
    searched = " ".join((q.text, q.answer, q.theme, *q.options, *q.also, *q.clues))
    return {"checksum": checksum(question), "words": f" {plain_words(searched)}"}


def checksum(question: Question) -> str:
    """The same for a duplicate, even under another theme or with curly quotes."""
    words = (question.text, question.answer, *sorted(question.options), *question.clues)
    text = "\n".join((question.kind, *words)).casefold().translate(_STRAIGHTENED)
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def plain_words(text: str) -> str:
    return _BETWEEN_WORDS.sub(" ", anyascii(text).lower().replace("'", ""))
