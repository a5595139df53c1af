"""A player's commands that only ask, and the answer to mail that no token ties to a step."""

from collections.abc import Iterable
from typing import Literal

from bot.commands.command import Who, player_command
from bot.commands.order import PlayerOrder
from bot.joining.own_word import active_member, standing
from bot.joining.welcome import send_what_is_open
from bot.mail.outbox import post
from bot.referee.entries import answer_entrant, find_entrant
from bot.referee.episodes import seat_of, under_way
from bot.referee.invitations import open_to_entries
from bot.referee.newcomers import answer_newcomer, open_to_anyone, why_barred
from bot.referee.people import find_person
from bot.referee.player_mail import write_to
from bot.referee.reply import Handled, Reply
from bot.referee.standings import table as league_table
from bot.render.rulebooks import rules_of
from bot.shows import SHOWS
from bot.store.models import Episode, Person, SeatRow
from bot.store.work import Work

Enquiry = Literal["help", "status", "no_token", "mixed_tokens"]
_FOR_THE_RULES = "<show_me> (rules | rulebook) <alone>", "(what | where) are the rules <marks>"


@player_command("status", "status <alone>", who=Who.ANYONE, only_asks=True)
def status(work: Work, order: PlayerOrder) -> None:
    _answer_in_episode(work, order, "status")


@player_command("help", "help <alone>", who=Who.ANYONE, topic=None, only_asks=True)
def show_help(work: Work, order: PlayerOrder) -> None:
    _answer_in_episode(work, order, "help")


def _answer_in_episode(work: Work, order: PlayerOrder, enquiry: Enquiry) -> None:
    episode, reply = order.episode, order.reply
    assert episode, "outside one, `obey` calls answer_enquiry"
    if seat := seat_of(episode, reply.sender):
        write_to(work, episode, seat, enquiry, answering=reply.mail.message_id)
    elif episode.phase != "qualifying" and active_member(work, order.sender):
        answer_enquiry(work, reply, enquiry)
    elif episode.crowd:
        answer_newcomer(work, reply, episode, enquiry)
    else:
        answer_entrant(work, reply, episode, enquiry)


@player_command("rules", *_FOR_THE_RULES, only_asks=True)
def rules(work: Work, order: PlayerOrder) -> None:
    """Without an episode to go by, those of the shows under way, or else of the first show."""
    for show in _their_shows(work, order) or _shows_of(under_way(work)) or [next(iter(SHOWS))]:
        order.tell(work, "rules", title=SHOWS[show].title, lines=rules_of(show).splitlines())


@player_command("standings", "<show_me> standings <alone>", only_asks=True)
def standings(work: Work, order: PlayerOrder) -> None:
    tables = (league_table(work, show) for show in _their_shows(work, order) or SHOWS)
    order.tell(work, "standings", leagues=[table for table in tables if table["standings"]])


def _their_shows(work: Work, order: PlayerOrder) -> list[str]:
    """The mail's, or else those that they are playing."""
    return _shows_of([order.episode] if order.episode else _seats_under_way(work, order.person))


def _shows_of(episodes: Iterable[Episode]) -> list[str]:
    return [*dict.fromkeys(episode.show for episode in episodes if episode.show in SHOWS)]


def answer_enquiry(work: Work, reply: Reply, enquiry: Enquiry) -> Handled:
    """Send the writer their open questions again."""
    address, answering = reply.sender, reply.mail.message_id
    person = find_person(work, address)
    seats = _seats_under_way(work, person) if person else {}
    quizzes = [
        step.episode
        for step in (open_to_anyone(work) if person else ())
        if step.episode not in seats and not why_barred(work, step, address)
    ]
    is_invited = quizzes and standing(work, person) == "all"  # the help below would not go
    entered = [e for e in open_to_entries(work) if is_invited or find_entrant(work, e, address)]
    for episode in quizzes:
        answer_newcomer(work, reply, episode, enquiry)
    for episode, seat in seats.items():
        write_to(work, episode, seat, enquiry, answering=answering)
    for episode in entered:
        answer_entrant(work, reply, episode, enquiry)
    if seats or entered or quizzes:
        return Handled.ANSWERED
    if person or enquiry == "help":
        facts = send_what_is_open(work, [person] if person else [])
        facts |= {"posts": standing(work, person), "has_list": bool(work.config.bot.list_address)}
        post(work, address, "help", facts, answering=answering)
        return Handled.ANSWERED
    return Handled.IGNORED


def _seats_under_way(work: Work, person: Person) -> dict[Episode, SeatRow]:
    """Not in a quiz that is over, of which there may be many."""
    episodes = (each for each in under_way(work) if not (each.crowd and each.phase == "over"))
    return {each: seat for each in episodes if (seat := seat_of(each, person.address))}
