"""Refusing a host's command where it would help them in an episode that they play."""

from bot.commands.arguments import person_named
from bot.commands.command import Who
from bot.commands.order import Declined, Order
from bot.referee.episodes import is_open_to_all
from bot.referee.people import people_behind
from bot.referee.playing_hosts import has_a_part, played_by
from bot.render.withholding import asks_questions
from bot.store.models import Episode, Person
from bot.store.work import Work


def admit(work: Work, who: Who, order: Order) -> None:
    """Every command passes here before it runs."""
    if order.host is None or who in (Who.ANY_HOST, Who.HOST_IF_CHECKED):
        return
    for episode in played_by(work, order.host):
        if _is_a_pastime(episode, who):
            continue
        if who is Who.HOST_NOT_A_RIVAL:
            person = person_named(work, order.words)
            if has_a_part(work, episode, person) and not is_oneself(work, order, person):
                raise _refusal(work, order, episode)
        elif who is not Who.HOST_NOT_QUIZZED or asks_questions(work, episode):
            raise _refusal(work, order, episode)


def _is_a_pastime(episode: Episode, who: Who) -> bool:
    """Joining in with everyone leaves a host the bank, since its answers are withheld from them."""
    is_live = episode.phase == "playing" and not episode.is_home_game
    return is_open_to_all(episode) and (not is_live or who is Who.HOST_NOT_QUIZZED)


def keep_out(work: Work, order: Order, episode: Episode) -> None:
    if episode in played_by(work, order.host):
        raise _refusal(work, order, episode)


def is_oneself(work: Work, order: Order, person: Person) -> bool:
    return order.host is not None and person in people_behind(work, order.host)


def _refusal(work: Work, order: Order, episode: Episode) -> Declined:
    """It names the address, since somebody else may have entered in the host's name."""
    assert order.host
    selves = people_behind(work, order.host)
    address = min(person.address for person in selves if has_a_part(work, episode, person))
    return Declined("playing", episode, address=address)
