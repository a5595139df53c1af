"""A contestant's mail is a move, an entry or a command. Now and then it is more than one."""

from dataclasses import replace
from typing import Any

from bot.contestants.commands import ask_again, carry_out, carry_out_confirmed
from bot.contestants.enquiries import Enquiry, answer_enquiry
from bot.contestants.finding import Request, confirms, requests_in
from bot.contestants.move_with_command import move_beside
from bot.play.entries import answer_entrant, take_entry
from bot.play.episodes import seat_of, turn_of
from bot.play.held import held_moves
from bot.play.letters import write_to
from bot.play.people import find_person
from bot.play.qualifying import entry_ask
from bot.play.reply import Handled, Reply
from bot.play.turns import take_move
from bot.store.models import Episode, SeatRow, Token
from bot.store.work import Work
from rules.engine.asks import Asks
from rules.engine.codec import load_asks

_ENQUIRIES = ("help", "status")


def answer_contestant(work: Work, reply: Reply, token: Token) -> Handled:
    if token.pending and confirms(reply.words) and carry_out_confirmed(work, reply, token):
        return Handled.OBEYED
    requests, rest = requests_in(reply.words, reply.subject)
    person, episode = reply.person, token.episode
    if token.pending and not requests and not person:  # from an address that is being linked
        ask_again(work, reply, token)
        return Handled.ANSWERED
    if episode is None or (person and not person.subscribed):
        why: Enquiry = "help" if token.role == "public" else "status"  # a call voided by a restore
        answered = _answer_apart(work, reply, requests, token, why)
        return _as_commands(requests) if answered else Handled.IGNORED
    if not requests:
        return _move(work, reply, token, episode)
    seat = seat_of(episode, reply.sender)
    asks, held = _wanted(token, episode, seat)
    reading, requests = move_beside(requests, rest, asks, held)
    moved = reading and _move(work, replace(reply, reading=reading), token, episode)
    for request in requests:
        if _obey(work, reply, request, token):
            continue
        occasion: Enquiry = "status" if request.name == "status" else "help"
        if seat:
            write_to(work, episode, seat, occasion, answering=reply.mail.message_id)
        else:
            answer_entrant(work, reply, episode, occasion)
    return Handled.PLAYED if moved is Handled.PLAYED else _as_commands(requests)


def _as_commands(requests: list[Request]) -> Handled:
    acted = any(request.name not in _ENQUIRIES for request in requests)
    return Handled.OBEYED if acted else Handled.ANSWERED


def answer_without_token(work: Work, reply: Reply, why: Enquiry) -> bool:
    """Returns whether the writer is answered at all."""
    return _answer_apart(work, reply, requests_in(reply.words, reply.subject)[0], None, why)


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


def _wanted(token: Token, episode: Episode, seat: SeatRow | None) -> tuple[Asks, dict[str, Any]]:
    """What the mail that had this token still asks, and what is held for it."""
    if episode.phase == "qualifying":
        return {"entry": entry_ask(episode)}, {}
    turn = turn_of(token.step, seat) if seat and token.step and token.step.state == "open" else None
    return (load_asks(turn.asks), held_moves(turn)) if turn else ({}, {})
