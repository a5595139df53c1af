"""Takes tokens and addresses out of words that go from one person to another."""

import re

from bot.mail.outbox import issued_among
from bot.mail.tokens import possible_tokens
from bot.store.work import Work

GAP = "[…]"
_ADDRESS = re.compile(
    r"""(?:"[^"\n]{1,64}"|[^\s<>()\[\]",;:@]{1,64})(?:[@＠]|%40)"""
    r"(?:[\w-]+(?:\.[\w-]+)+|[^\W\d][\w-]*)"
)
_TAG = re.compile(r"\[\s*ref\s[\w\s]{12,20}\]", re.IGNORECASE)
_RUN = re.compile(r"[a-z0-9]+", re.IGNORECASE)
_AT_ONCE = 500


def scrubbed(work: Work, text: str) -> str:
    return without_tokens(work, _ADDRESS.sub(GAP, text))


def without_tokens(work: Work, text: str) -> str:
    """Removes our tokens. They look like any long word, so each is looked up."""
    possible, issued = list(possible_tokens(text)), set[str]()
    for start in range(0, len(possible), _AT_ONCE):
        issued |= issued_among(work, possible[start : start + _AT_ONCE])
    untagged = _TAG.sub(GAP, text)
    return _RUN.sub(lambda run: GAP if issued & possible_tokens(run[0]) else run[0], untagged)
