"""A contestant's mail is a move, an entry, a command or a remark. Now and then it is several."""

from dataclasses import replace

from bot.commands.player import remarks
from bot.commands.player.commands import ask_again, carry_out, carry_out_confirmed
from bot.commands.player.enquiries import Enquiry, answer_enquiry
from bot.commands.player.finding import Request, beside_confirmation, confirms, requests_in
from bot.commands.player.move_with_command import move_beside
from bot.commands.player.passing_on import UNREAD, has_files, pass_on, telling, typed_subject
from bot.commands.player.protests import protestable
from bot.commands.player.setting import Setting, setting_of
from bot.reading.moves import read_moves
from bot.reading.result import Reading
from bot.referee.entries import answer_entrant, take_entry
from bot.referee.episodes import seat_of
from bot.referee.people import find_person
from bot.referee.player_mail import write_to
from bot.referee.reply import Handled, Reply
from bot.referee.turns import take_move
from bot.store.models import Episode, Token
from bot.store.work import Work
from rules.engine.codec import Json

_ENQUIRIES = ("help", "status")


def answer_contestant(work: Work, reply: Reply, token: Token) -> Handled:
    if token.pending and confirms(reply.words) and _confirm(work, reply, token):
        return Handled.OBEYED
    why: Enquiry = "help" if token.role == "public" else "status"  # a call voided by a restore
    return _answer(work, reply, token, why)


def answer_without_token(work: Work, reply: Reply, why: Enquiry) -> bool:
    """Returns whether the writer is answered at all."""
    if not reply.person or reply.mail.sender in work.config.bot.hosts:
        return _answer_apart(work, reply, requests_in(reply.words, reply.subject)[0], None, why)
    return _answer(work, reply, None, why) is not Handled.IGNORED


def _confirm(work: Work, reply: Reply, token: Token) -> bool:
    """The parting words of someone who is being forgotten are erased with the rest."""
    is_forgotten = (token.pending or {}).get("name") == "forget"
    reading = read_moves(beside_confirmation(reply.words), {}, {}, _names(work, reply))
    told = None
    if reading.remark and reply.person and not is_forgotten:
        told = pass_on(work, reply, setting_of(work, reply, token), reading, stuck=False)
    with telling(work, reply, told):
        return carry_out_confirmed(work, reply, token)


def _answer(work: Work, reply: Reply, token: Token | None, why: Enquiry) -> Handled:
    requests, rest = requests_in(reply.words, reply.subject)
    unconfirmed = token if token and token.pending and not requests else None
    setting = setting_of(work, reply, token)
    if requests:
        reading, requests = _read_beside(work, reply, token, setting, requests, rest)
    else:
        reading = _read(work, reply, token, setting)
    is_talk = remarks.has_no_move(reading) and (reading.remark or bool(reply.words))
    told = _pass_on(work, reply, token, setting, reading, bool(requests))
    with telling(work, reply, told):
        if unconfirmed:
            ask_again(work, reply, unconfirmed)
            return Handled.ANSWERED
        is_misled = reading.remark and _asked_in_vain(reply, token)
        is_due = requests or setting.is_awaited or is_misled or (told and setting.is_open)
        if is_talk and not is_due:
            return Handled.ANSWERED if told else Handled.IGNORED
        # Talk is no failed move, so its writer hears only what is still wanted.
        reply = replace(reply, reading=replace(reading, problems=()) if is_talk else reading)
        if token and token.episode and (not reply.person or reply.person.subscribed):
            return _play(work, reply, token, token.episode, setting, requests, is_talk)
        answered = _answer_apart(work, reply, requests, token, why)
        return _as_commands(requests) if answered or told else Handled.IGNORED


def _asked_in_vain(reply: Reply, token: Token | None) -> bool:
    """It answers a call that a restore voided, or a question to a seat that has gone to another."""
    if token is None or token.episode is None:
        return token is not None and token.role == "public"
    return token.role == "player" and not seat_of(token.episode, reply.sender)


def _names(work: Work, reply: Reply) -> list[str]:
    return [*reply.names, work.config.bot.name]


def _read(work: Work, reply: Reply, token: Token | None, setting: Setting) -> Reading:
    reading = reply.read(setting.asks, setting.held, work.config.bot.name)
    if token and token.correspondent_id:
        return remarks.as_said_to_a_host(reply, reading)
    return remarks.as_said_to_us(reading)


def _read_beside(
    work: Work,
    reply: Reply,
    token: Token | None,
    setting: Setting,
    requests: list[Request],
    rest: str,
) -> tuple[Reading, list[Request]]:
    reading, requests = move_beside(requests, rest, setting, _names(work, reply))
    protester = reply.person if requests[-1].name == "protest" and requests[-1].words else None
    if protester and not protestable(work, protester, token.episode if token else None):
        reading = replace(reading, remark=True)  # it can change no ruling, but is a complaint
    return reading, requests


def _pass_on(
    work: Work,
    reply: Reply,
    token: Token | None,
    setting: Setting,
    reading: Reading,
    has_commands: bool,
) -> Json:
    """Returns what the writer is told of that, if anything."""
    if not reply.person and not (token and token.episode):
        return None
    stuck = not has_commands and remarks.is_stuck(work, reply, setting, reading)
    if stuck or (reading.remark and (reply.words or typed_subject(reply))):
        setting = replace(setting, is_awaited=False) if has_commands else setting
        return pass_on(work, reply, setting, reading, stuck)
    if reading.remark:  # in a file
        return UNREAD
    if setting.is_awaited and not has_commands and remarks.is_courtesy(reply.words, reading):
        return {"outcome": "courtesy"}
    if reply.words or reading.moves or has_commands or setting.is_open:
        return None
    return UNREAD if has_files(reply) or not remarks.has_no_move(reading) else None


def _play(
    work: Work,
    reply: Reply,
    token: Token,
    episode: Episode,
    setting: Setting,
    requests: list[Request],
    is_talk: bool,
) -> Handled:
    seat, answering = seat_of(episode, reply.sender), reply.mail.message_id
    if not requests and is_talk and seat and not setting.is_open:
        write_to(work, episode, seat, "status", answering=answering)
        return Handled.ANSWERED
    if not requests:
        return _move(work, reply, token, episode)
    has_move = reply.reading and not remarks.has_no_move(reply.reading)
    moved = has_move and _move(work, reply, token, episode)
    for request in requests:
        if _obey(work, reply, request, token):
            continue
        occasion: Enquiry = "status" if request.name == "status" else "help"
        if seat:
            write_to(work, episode, seat, occasion, answering=answering)
        else:
            answer_entrant(work, reply, episode, occasion)
    return Handled.PLAYED if moved is Handled.PLAYED else _as_commands(requests)


def _as_commands(requests: list[Request]) -> Handled:
    acted = any(request.name not in _ENQUIRIES for request in requests)
    return Handled.OBEYED if acted else Handled.ANSWERED


def _answer_apart(
    work: Work, reply: Reply, requests: list[Request], token: Token | None, why: Enquiry
) -> bool:
    """For mail that can move nothing. With no command, the writer is told where they stand."""
    person = find_person(work, reply.sender)
    if person and not person.subscribed:
        # They may still ask to be forgotten. Anything else gets an offer to subscribe again.
        name = "forget" if any(request.name == "forget" for request in requests) else "subscribe"
        return _obey(work, reply, Request(name), None)
    left = [request.name for request in requests if not _obey(work, reply, request, token)]
    if requests and not left:
        return True
    return answer_enquiry(work, reply, "help" if "help" in left else "status" if left else why)


def _obey(work: Work, reply: Reply, request: Request, token: Token | None) -> bool:
    """False for an enquiry, and for any command from someone whom we don't know."""
    person = find_person(work, reply.sender)
    if not person or request.name in _ENQUIRIES:
        return False
    carry_out(work, reply, request, person, token)
    return True


def _move(work: Work, reply: Reply, token: Token, episode: Episode) -> Handled:
    seat, changed = seat_of(episode, reply.sender), False
    if seat and token.role == "player" and seat.state != "withdrawn":
        changed = take_move(work, reply, episode, token.step, seat)
    elif seat:
        write_to(work, episode, seat, "too_late", answering=reply.mail.message_id)
    elif token.role != "player":
        changed = take_entry(work, reply, episode, private=token.role == "entrant")
    elif not answer_enquiry(work, reply, "status"):  # their seat has since gone to another
        return Handled.IGNORED
    return Handled.PLAYED if changed else Handled.ANSWERED
