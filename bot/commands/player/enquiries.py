"""Mail that moves nothing: `help`, `status`, and mail that no token ties to a step."""

from typing import Literal

from sqlalchemy import select

from bot.mail.outbox import post
from bot.referee.entries import answer_entrant, find_entrant
from bot.referee.invitations import invitations, open_to_entries
from bot.referee.people import find_person
from bot.referee.player_mail import write_to
from bot.referee.reply import Handled, Reply
from bot.store.models import UNDER_WAY, Episode, Person, SeatRow
from bot.store.work import Work

Enquiry = Literal["help", "status", "no_token", "mixed_tokens"]


def answer_enquiry(work: Work, reply: Reply, enquiry: Enquiry) -> Handled:
    """Send the writer their open questions again."""
    address, answering = reply.sender, reply.mail.message_id
    person = find_person(work, address)
    seats = _seats_under_way(work, person) if person else []
    entered = [e for e in open_to_entries(work) if find_entrant(work, e, address)]
    for episode, seat in seats:
        write_to(work, episode, seat, enquiry, answering=answering)
    for episode in entered:
        answer_entrant(work, reply, episode, enquiry)
    if seats or entered:
        return Handled.ANSWERED
    if person or enquiry == "help":
        post(work, address, "help", {"open": invitations(work)}, answering=answering)
        return Handled.ANSWERED
    return Handled.IGNORED


def _seats_under_way(work: Work, person: Person) -> list[tuple[Episode, SeatRow]]:
    seated = select(Episode, SeatRow).join(SeatRow).where(SeatRow.person_id == person.id)
    found = work.db.execute(seated.where(Episode.phase.in_(UNDER_WAY)).order_by(Episode.id))
    return [(episode, seat) for episode, seat in found]
