"""Mail from those who would join: a stranger's question, the site's links, and their `confirm`.

Anyone can forge a first mail. So it changes nothing, and no host reads it, until the answer that
went to its address has been confirmed.
"""

import json
import re
from dataclasses import replace

from sqlalchemy import select

from bot.commands.arguments import named_show
from bot.commands.command import Request
from bot.commands.from_players.by_mail import ask_again, carry_out_confirmed, obey
from bot.commands.from_players.lines import confirms, requests_in
from bot.commands.player.joining import enter, subscribe, watch
from bot.commands.player.profile import receipts_off, receipts_on
from bot.intake.asking import asks_about_the_show, is_marked_as_spam
from bot.intake.contestant_mail import ContestantMail
from bot.intake.passing_on import pass_on, prefaced
from bot.intake.situation import Situation
from bot.joining.own_word import standing
from bot.mail.message import Incoming
from bot.mail.outbox import sent_with, tell_hosts_daily
from bot.reading.moves import read_moves
from bot.reading.parsed import ParsedMail
from bot.reading.result import NO_MOVE, Reading
from bot.referee.entries import answer_entrant, entry_holding, why_entry_refused
from bot.referee.people import find_person
from bot.referee.playing_hosts import parts_of
from bot.referee.reply import Handled, Reply
from bot.shows import SHOWS
from bot.store.models import TOKEN_LIFE, Episode, InboxRow, Token
from bot.store.work import Work
from rules.engine.codec import Json

_LINK = re.compile(r"(?i)(?:re: *|\[\w+\] *)*enter ([^\d]{1,60}\d{1,9})\W*")
_A_GUESS = re.compile(r"(?i)\bmy (?:guess|bid)\b")
_JOINING = {command.name for command in (subscribe, watch, enter)}
_MOST_KEPT = 3
"""Of a stranger's mails from before they confirmed, for the host."""


def answer_at_the_door(work: Work, reply: Reply) -> Handled | None:
    """For mail with no token. None if it is a known person's, about something else."""
    person, is_a_hosts = reply.person, reply.mail.sender in work.config.bot.hosts
    if not (person or is_a_hosts) and is_marked_as_spam(reply.mail):
        return Handled.IGNORED
    if episode := _linked_episode(work, reply):
        return _offer_to_enter(work, reply, episode)
    if person and _LINK.fullmatch(reply.subject) and not reply.words:  # to a quiz
        return obey(work, reply, [Request(subscribe)], None)
    if is_a_hosts or (person and not _is_outside(work, reply)):
        return None
    commands = {request.command for request in requests_in(reply.words, reply.subject)[0]}
    if (person and commands) or commands & {receipts_off, receipts_on}:
        return None
    titles = [work.config.bot.name, *(show.title for show in SHOWS.values()), *SHOWS]
    if not asks_about_the_show(reply.parsed, titles):
        return None if person else Handled.IGNORED
    with prefaced(work, reply, _pass_on(work, reply) if person else None):
        return obey(work, reply, [Request(watch if watch in commands else subscribe)], None)


def _is_outside(work: Work, reply: Reply) -> bool:
    """We know them, as from a league's sheet, but no post reaches them and they have no part."""
    assert reply.person
    has_posts = work.config.bot.list_address or standing(work, reply.person) != "none"
    return not (has_posts or parts_of(work, reply.person))


def _linked_episode(work: Work, reply: Reply) -> Episode | None:
    """The one that the subject names, as the site's link writes it, if it has a way in by guess."""
    found = _LINK.fullmatch(reply.subject)
    show, number = named_show(found[1]) if found else (None, "")
    if not show or not number.isdecimal() or requests_in(reply.words, "")[0]:
        return None
    episode = work.db.scalar(select(Episode).filter_by(show=show.name, number=int(number)))
    is_by_guess = episode and (episode.phase == "qualifying" or _A_GUESS.search(reply.words))
    return episode if is_by_guess else None


def _offer_to_enter(work: Work, reply: Reply, episode: Episode) -> Handled:
    reading = _guess_in(reply, episode)
    guess, is_known = reading.moves.get("entry"), reply.person and reply.person.subscribed
    bar = why_entry_refused(work, episode, reply.sender, private=True)
    preface = _pass_on(work, reply, episode) if reply.person and reading.remark else None
    with prefaced(work, reply, preface):
        if is_known and (bar or guess is None):
            problems = [each for each in reading.problems if each != NO_MOVE and not bar]
            answer_entrant(work, reply, episode, bar or "status", problems)
            return Handled.ANSWERED
        return obey(
            work, reply, [Request(enter, json.dumps([episode.id, None if bar else guess]))], None
        )


def _guess_in(reply: Reply, episode: Episode) -> Reading:
    """In the body alone, since the subject's number is the episode's."""
    return read_moves(reply.words, entry_holding(episode, None).asks, {}, reply.names)


def is_an_invitation(reply: Reply, token: Token) -> bool:
    """It asked them to confirm that they join. Anyone's `forget` clears what was pending."""
    if token.pending:
        return token.pending.get("name") in _JOINING
    return token.role == "person" and reply.person is None


def answer_invitation(work: Work, reply: Reply, token: Token) -> Handled | None:
    """None for a known person who does not confirm, and may have written anything."""
    if not token.pending:
        return obey(work, reply, [Request(subscribe)], None)
    first, _, rest = reply.words.partition("\n")
    requests = requests_in(reply.words, "")[0]
    names = {request.name for request in requests}
    if watch.name in names and not reply.person:  # our invitation offers it
        token.pending = token.pending | {"name": watch.name, "words": ""}
    again = names & {subscribe.name, token.pending["name"]}
    if not (again or any(map(confirms, (reply.words, first, reply.parsed.typed_subject)))):
        if reply.person:
            return None
        ask_again(work, reply, token)
        return Handled.ANSWERED
    entered = token.pending["name"] == enter.name and json.loads(token.pending["words"])[0]
    episode = work.db.get(Episode, entered) if entered else None
    letters = [] if reply.person else _first_letters(work, reply)
    letters += [reply] * read_moves(rest, {}, {}, reply.names).remark
    prefaces = [_pass_on(work, letter, episode, joined=not reply.person) for letter in letters]
    with prefaced(work, reply, prefaces[-1] if prefaces else None):
        carry_out_confirmed(work, reply, token)
    if not reply.person and not letters and (person := find_person(work, reply.sender)):
        tell_hosts_daily(work, "joined", name=person.name)
    return Handled.OBEYED


def _first_letters(work: Work, reply: Reply) -> list[Reply]:
    """The stranger's mails that we answered, and that say more than a command or a guess."""
    theirs = select(InboxRow).filter_by(sender=reply.sender, state="unhelpful", passed_on=False)
    is_kept = (InboxRow.arrived_at > work.now - TOKEN_LIFE) & (InboxRow.raw != b"")
    theirs = theirs.where(InboxRow.stranger, is_kept)
    letters = []
    for row in work.db.scalars(theirs.order_by(InboxRow.id.desc()).limit(_MOST_KEPT)).all():
        headers = Incoming(row.raw)
        quoted = sent_with(work, headers.tokens(work.config.bot.address)).values()
        parsed = ParsedMail(headers, [text for each in quoted for text in each])
        letters.append(replace(reply, row=row, parsed=parsed))
    return [letter for letter in reversed(letters) if _says_more(work, letter)]


def _says_more(work: Work, letter: Reply) -> bool:
    if episode := _linked_episode(work, letter):
        return _guess_in(letter, episode).remark
    subject = "" if _LINK.fullmatch(letter.subject) else letter.parsed.typed_subject
    return any(len(words.split()) > 1 for words in (letter.words, subject))


def _pass_on(
    work: Work, reply: Reply, episode: Episode | None = None, joined: bool = False
) -> Json:
    mail = ContestantMail(reply, None, Situation(episode), [], Reading(remark=True))
    return pass_on(work, mail, joined=joined)
