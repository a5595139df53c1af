"""Finds what a player typed in the subject line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.mail.tokens import without_tags
from bot.phrases import Phrases
from bot.reading.body.lines import words_in

_PREFIX = re.compile(
    r"(?<!\w)(?:re|aw|sv|vs|antw|odp|res|rif|ynt|fwd?|wg|tr|rv|enc|отв|回复|答复|回覆)"
    r"(?:\[\d+\]|\(\d+\))? ?[:：]|^[RI]:",
    re.I,
)
# Lists and mail filters add tags, and a client may cut ours short.
_TAG = re.compile(r"\[ ?ref\b[^\]]*\]?|\[(?:#|[^\W\d])[^\[\]]*\]|\*+spam\*+|^external:", re.I)
_OUR_TURN = re.compile(r"^.*?#\d+:[^()]*\([^()]*\)")
"""Our subjects end with their round, in brackets."""
_LIKE_OURS = re.compile(r"#\d+:|\b(?:step|episode|round|game) \d|your move", re.I)
MOVE_WORDS = Phrases("cut, buzz, bet, wager, pick, picks, guess, discard, stand pat, pass")
"""A filter or a help desk may add a number or a word to a subject, but hardly these."""
_OUR = "\0"


def typed_in_subject(subject: str, our_subjects: Sequence[str]) -> str:
    subject = " ".join(subject.replace(_OUR, "").split())
    text = subject
    for ours in sorted(our_subjects, key=len, reverse=True):
        if words := words_in(ours):
            spelled = r"[\W_]*".join(map(re.escape, words))
            text = re.sub(rf"(?<!\w){spelled}(?!\w)\)?", _OUR, text, flags=re.I)
    if _OUR in text:
        return _beside_ours(_bare(text))
    ahead = _PREFIX.split(subject)[0] if _PREFIX.search(subject) else ""
    tagged = re.search(r"\[ ?ref \w+ ?\](.*)", subject, re.I)
    if added := _bare(f"{ahead} {tagged[1] if tagged else ''}"):
        return "" if _LIKE_OURS.search(added) else added
    text = _bare(subject)
    if _OUR_TURN.match(text):
        return _beside_ours(_OUR_TURN.sub(_OUR, text))
    if _is_theirs(text, our_subjects, is_reply=text != subject):
        return text
    ending = re.split(r": | [-–] ", text)[-1]
    return ending if MOVE_WORDS.within(ending) and not _LIKE_OURS.search(ending) else ""


def _is_theirs(text: str, our_subjects: Sequence[str], is_reply: bool) -> bool:
    if _LIKE_OURS.search(text):
        return False
    ours = {pair for subject in our_subjects for pair in pairwise(words_in(subject))}
    return ours.isdisjoint(pairwise(words_in(text))) if ours else not is_reply


def _beside_ours(text: str) -> str:
    """A word and a colon just ahead of ours is "Re:" in some other language."""
    text = re.sub(rf"(?:\b[^\W\d]{{1,12}} ?: ?){{1,5}}{_OUR}", _OUR, text)
    return " ".join(map(_trimmed, text.split(_OUR))).strip()


def _bare(text: str) -> str:
    return _trimmed(_PREFIX.sub(" ", _TAG.sub(" ", without_tags(text)).strip()))


def _trimmed(text: str) -> str:
    return re.sub(r"^(?:[\s:,;|/]|[-–—]+(?!\d))+", "", " ".join(text.split())).rstrip(" :,;|/-–—")
