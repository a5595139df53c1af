"""Running the commands in a player's mail, and those that they confirm."""

from dataclasses import replace

from bot.commands.command import Command, Request, Who
from bot.commands.order import Declined, PlayerOrder, Unconfirmed
from bot.commands.player.enquiries import answer_enquiry, show_help, status
from bot.commands.player.joining import enter, subscribe, watch
from bot.commands.player.membership import forget
from bot.commands.running import as_confirmed, carry_out
from bot.commands.table import PLAYER_COMMANDS
from bot.mail.outbox import post
from bot.referee.people import find_person
from bot.referee.reply import Handled, Reply
from bot.store.models import UNDER_WAY, Episode, Person, Token
from bot.store.work import Work

_ENQUIRIES = {show_help, status}


def obey(work: Work, reply: Reply, requests: list[Request], token: Token | None) -> Handled:
    """Someone who has unsubscribed may ask to be forgotten, or else is offered `subscribe`."""
    person, episode = find_person(work, reply.sender), token.episode if token else None
    order = PlayerOrder(reply=reply, sender=person)
    commands = {request.command for request in requests}
    if person and not person.subscribed:
        asked = next((r for r in requests if r.command in (enter, watch)), Request(subscribe))
        _run(
            work, forget if forget in commands else asked.command, replace(order, words=asked.words)
        )
    elif not _run_all(work, requests, replace(order, episode=episode, proved=_proves(token))):
        return Handled.IGNORED
    return Handled.ANSWERED if commands <= _ENQUIRIES else Handled.OBEYED


def _proves(token: Token | None) -> bool:
    if token is None or token.role == "public":
        return False
    return token.episode is None or token.episode.phase in UNDER_WAY


def _run_all(work: Work, requests: list[Request], order: PlayerOrder) -> bool:
    """Returns whether the writer is answered. Outside an episode, all enquiries get one answer."""
    enquiries = []
    for request in requests:
        command, proved = request.command, order.proved and not request.may_be_answer
        if not order.sender and command.who is not Who.ANYONE:
            command = show_help if order.episode else status
        if command in _ENQUIRIES and not order.episode:
            enquiries.append(command)
        else:
            _run(work, command, replace(order, words=request.words, proved=proved))
    if not enquiries:
        return True
    handled = answer_enquiry(work, order.reply, "help" if show_help in enquiries else "status")
    return handled is not Handled.IGNORED


def carry_out_confirmed(work: Work, reply: Reply, token: Token) -> bool:
    """Runs the token's pending command. Returns False if its person has since been forgotten."""
    pending, token.pending = token.pending or {}, None
    inviter = pending.get("person")
    person = work.db.get(Person, inviter) if inviter else find_person(work, reply.sender)
    command = PLAYER_COMMANDS.get(pending.get("name", ""))
    if command is None or (person is None and command.who is not Who.ANYONE):
        return False
    episode = work.db.get(Episode, pending["episode"]) if pending["episode"] else None
    order = PlayerOrder(reply=reply, sender=person, episode=episode, proved=True)
    _run(work, command, as_confirmed(order, pending))
    return True


def ask_again(work: Work, reply: Reply, token: Token) -> None:
    facts = {"kind": "not_confirmed", "fields": {"is_stranger": reply.person is None}}
    post(work, reply.sender, "personal", facts, token=token, answering=reply.mail.message_id)


def _run(work: Work, command: Command, order: PlayerOrder) -> None:
    try:
        carry_out(work, command, order)
    except Unconfirmed as warning:
        order.tell(work, "confirm", warning.pending, command=command.name, **warning.fields)
    except Declined as declined:
        order.tell(work, declined.kind, **declined.fields)
