"""The one place where a contestant's mail is read: for its commands, its move and its remark."""

import re
from dataclasses import dataclass, replace

from bot.commands.command import Request
from bot.commands.from_players.lines import beside_confirmation, may_be_a_plain_answer, requests_in
from bot.commands.player.protests import protestable
from bot.intake.situation import Situation, situation_of
from bot.reading.moves import is_thanks, read_moves
from bot.reading.reply import read_mail, takes_words
from bot.reading.result import NO_MOVE, Reading
from bot.referee.holding import Holding
from bot.referee.reply import Reply
from bot.store.models import Token
from bot.store.work import Work
from rules.engine.asks import Quiz, Response

_LONGEST_COMMAND = 10  # words; past that, it has a reason that a host should read
_FIRST_CLAUSE = re.compile(r"\s*([^\n,.;:!]+)[\s,.;:!]+(.+)", re.DOTALL)


@dataclass(frozen=True)
class ContestantMail:
    """A contestant's mail, once it has been read."""

    reply: Reply
    token: Token | None
    situation: Situation
    requests: list[Request]
    reading: Reading
    """Of all but the commands."""

    @property
    def is_talk(self) -> bool:
        """It has words, and they are no attempt at a move."""
        return self.reading.has_no_move and (self.reading.remark or bool(self.reply.words))

    @property
    def is_courtesy(self) -> bool:
        """A blank mail is none: its writer's words may have been lost."""
        return self.is_talk and not self.reading.remark

    @property
    def can_move(self) -> bool:
        """It answers a mail about an episode, and its writer has not unsubscribed."""
        person = self.reply.person
        return bool(self.token and self.token.episode and (not person or person.subscribed))

    def for_the_referee(self) -> Reading:
        """Talk is no failed move. While a proposal waits, the mail may open by answering it."""
        reading = replace(self.reading, problems=()) if self.is_talk else self.reading
        if self.situation.holding.proposed and reading.assent is None:
            return _after_a_yes_or_no(self.reply, self.situation.holding, reading)
        return reading


def read_contestant_mail(work: Work, reply: Reply, token: Token | None) -> ContestantMail:
    situation = situation_of(work, reply, token)
    requests, rest = requests_in(reply.words, reply.subject)
    in_words = sum(map(takes_words, situation.holding.asks.values())) if situation.is_open else 0
    if may_be_a_plain_answer(requests) and (in_words == 1 or (in_words and rest)):
        requests = []
    if requests:
        reading = _beside_commands(reply, situation.holding, requests, rest)
        reading, requests = _where_in_doubt(situation, reading, requests)
        if _protests_in_vain(work, reply, token, requests[-1]):
            reading = replace(reading, remark=True)
    elif token and token.correspondent_id:
        reading = _as_said_to_a_host(reply, read_move(reply, situation.holding))
    else:
        reading = _as_said_to_us(read_move(reply, situation.holding))
    return ContestantMail(reply, token, situation, requests, reading)


def read_confirmation(work: Work, reply: Reply, token: Token) -> ContestantMail:
    """What follows the line that confirms a command may be a remark, but is never a move."""
    reading = read_moves(beside_confirmation(reply.words), {}, {}, reply.names)
    return ContestantMail(reply, token, situation_of(work, reply, token), [], reading)


def read_move(reply: Reply, holding: Holding) -> Reading:
    return read_mail(reply.parsed, holding.asks, holding.shown, reply.names, reply.endings)


def _as_said_to_us(reading: Reading) -> Reading:
    """A yes or no is about a proposal of ours, so no host need read it."""
    return reading if reading.assent is None else replace(reading, remark=False)


def _as_said_to_a_host(reply: Reply, reading: Reading) -> Reading:
    """Their "yes", "OK" or "Tuesday" may answer what the host asked, and not what we did."""
    in_words = {n for n, move in reading.moves.items() if isinstance(move, Response)}
    passes = all(reading.moves[name].passed for name in in_words)
    if not passes and not re.search(r"\d", reply.words):
        return replace(reading, proposed=reading.proposed | in_words, remark=True, assent=None)
    if reading.moves or not reply.words:
        return reading
    if reading.has_no_move and not reading.remark and is_thanks(reply.words, reply.names):
        return reading
    return replace(reading, remark=True, assent=None)


def _after_a_yes_or_no(reply: Reply, holding: Holding, whole: Reading) -> Reading:
    """For "Yes, buzz 42". Words that are no sure move may take the yes back, so it is void.

    A move after a no replaces just what it mentions, as it would alone.
    """
    found = _FIRST_CLAUSE.fullmatch(reply.words)
    if not found or (yes := read_moves(found[1], {}).assent) is None:
        return whole
    rest = read_moves(found[2], holding.asks, holding.shown, reply.names)
    if not rest.moves:
        return Reading(remark=True) if rest.remark and yes else whole
    if rest.problems or rest.proposed or rest.remark:
        return whole
    # "Yes, Minister" is an answer, and no yes.
    on_its_own_line = "\n" in reply.words[found.end(1) : found.start(2)]
    if on_its_own_line or rest == whole or _only_adds(rest, holding):
        return replace(rest, assent=None, opens_with_yes=yes)
    return whole


def _only_adds(reading: Reading, holding: Holding) -> bool:
    """Whether it leaves every part of every proposal as it is."""
    for name in reading.moves.keys() & holding.proposed.keys():
        ask, proposal = holding.asks[name], holding.proposed[name].move
        both = ask.merge(proposal, reading.moves[name])
        if ask.merge(both, proposal) != both:
            return False
    return True


def _beside_commands(reply: Reply, holding: Holding, requests: list[Request], rest: str) -> Reading:
    # Words with no number are more likely the command's reason than an answer.
    is_reason = any(map(takes_words, holding.asks.values())) and not re.search(r"\d", rest)
    reading = read_moves(rest, {} if is_reason else holding.asks, holding.shown, reply.names)
    wordy = any(len(r.line.split()) > _LONGEST_COMMAND for r in requests if r.name != "protest")
    refused = tuple(problem for problem in reading.problems if problem != NO_MOVE)
    return replace(reading, problems=refused, remark=wordy or _as_said_to_us(reading).remark)


def _where_in_doubt(
    situation: Situation, reading: Reading, requests: list[Request]
) -> tuple[Reading, list[Request]]:
    """A lone command such as "Help!" may be the answer to the one question that lacks one."""
    asks, held, first = situation.holding.asks, situation.holding.shown, requests[0]
    in_words = (name for name, ask in asks.items() if takes_words(ask))
    unanswered = [name for name in in_words if "answer" in asks[name].missing(held.get(name))]
    if not (situation.is_open and len(requests) == len(unanswered) == 1 and first.may_be_answer):
        # "Call Me Maybe" may still be a late answer, or a correction, so a new name stays in doubt.
        sure = [r if r.name == "name" else replace(r, may_be_answer=False) for r in requests]
        return reading, sure
    [name] = unanswered
    looks_meant = re.search(r'[!"“]', first.line) or (" " in first.line and first.line.istitle())
    if not reading.moves and (looks_meant or held.get(name)):  # as when its buzz number waits
        answer = Response(first.line[: Quiz.LONGEST_ANSWER])
        reading = Reading({name: answer}, proposed=frozenset([name]), remark=reading.remark)
    return reading, requests


def _protests_in_vain(work: Work, reply: Reply, token: Token | None, request: Request) -> bool:
    """A protest that can change no ruling is still a complaint, which a host should read."""
    if not (reply.person and request.name == "protest" and request.words):
        return False
    return not protestable(work, reply.person, token.episode if token else None)
