"""Which of a contestant's mails a host should read, and which need no answer at all."""

import re
from dataclasses import replace

from bot.commands.player.setting import Setting
from bot.mail.outbox import token_for
from bot.phrases import Phrases
from bot.reading.result import NO_MOVE, Reading
from bot.referee.reply import Reply
from bot.store.work import Work
from rules.engine.asks import Response

_THANKS = Phrases("""
    thanks, thank you, thx, ty, cheers, ta, many, very much, so much, a lot, again, got it, great,
    much appreciated, hi, hello, hey, dear, best, kind, regards, host, merci, danke, gracias
""")
_ADDRESSEE = re.compile(r"\b((?i:thanks|thank you|cheers|hi|hello|hey|dear)),? [A-Z]\w+")


def has_no_move(reading: Reading) -> bool:
    """Nor any attempt at one that we can see, nor a yes or no."""
    nothing_refused = all(problem == NO_MOVE for problem in reading.problems)
    return not reading.moves and nothing_refused and reading.assent is None


def is_courtesy(words: str, reading: Reading) -> bool:
    """A blank mail is none: its writer's words may have been lost."""
    return bool(words) and has_no_move(reading) and not reading.remark


def is_thanks(reply: Reply, reading: Reading) -> bool:
    """Stricter than a courtesy, which may be "OK", or have any name in it: "Lima, thanks"."""
    names = set(re.findall(r"\w+", " ".join(reply.names).lower()))
    words = re.findall(r"\w+", _ADDRESSEE.sub(r"\1", reply.words).lower())
    others = (word for word in words if word not in names)
    return is_courtesy(reply.words, reading) and _THANKS.fill(" ".join(others))


def as_said_to_us(reading: Reading) -> Reading:
    """A yes or no is for us, about a proposal."""
    return reading if reading.assent is None else replace(reading, remark=False)


def as_said_to_a_host(reply: Reply, reading: Reading) -> Reading:
    """Their "yes", "OK" or "Tuesday" may answer what the host asked, and not what we did."""
    in_words = {n for n, move in reading.moves.items() if isinstance(move, Response)}
    passes = all(reading.moves[name].passed for name in in_words)
    if in_words and not passes and not re.search(r"\d", reply.words):
        return replace(reading, proposed=reading.proposed | in_words, remark=True, assent=None)
    if reading.moves or not reply.words or is_thanks(reply, reading):
        return reading
    return replace(reading, remark=True, assent=None)


def is_stuck(work: Work, reply: Reply, setting: Setting, reading: Reading) -> bool:
    """Counts an unreadable reply. Returns whether its writer had sent one to this step before."""
    episode, step = setting.episode, setting.step
    if not (episode and setting.is_open and reading.problems) or reading.moves:
        return False
    if has_no_move(reading) and (is_courtesy(reply.words, reading) or not setting.is_awaited):
        return False
    if reading.assent is not None and setting.held:
        return False
    token = token_for(work, "player" if step else "entrant", reply.sender, episode, step)
    token.unreadable += 1
    return token.unreadable > 1
