"""What a host may still do by mail while they play. A command not named here is refused."""

from bot.commands.host.order import Declined, Order
from bot.commands.host.people import person_named
from bot.referee.episodes import episode_facts
from bot.referee.playing_hosts import has_a_part, played_by
from bot.referee.same_person import people_behind
from bot.render.withholding import asks_questions
from bot.store.models import Episode, Person
from bot.store.work import Work

_HARMLESS = {
    "open", "schedule", "extend", "pause", "resume", "cancel", "nudge", "say", "digest",
    "post digest", "tell", "recap", "unban", "bank", "retry", "help",
}  # fmt: skip
_FOR_OTHER_EPISODES = {
    "approve", "throw out", "rulings", "overrule", "status", "close", "move for", "replace",
    "autoplay", "set aside", "dismiss",
}  # fmt: skip
"""Each finds its episode, and then asks `played_by` or `keep_out`."""
_FOR_OTHER_PEOPLE = {"ban", "forget"}
_OF_THE_BANK = {
    "preview", "swap", "find", "add question", "fix question", "delete question", "accept",
    "import",
}  # fmt: skip
"""All shows draw on the one bank, so these are refused to a player of any that asks questions."""


def admit(work: Work, name: str, order: Order) -> None:
    """Every command passes here before it runs."""
    if name in _HARMLESS or name in _FOR_OTHER_EPISODES:
        return
    for episode in played_by(work, order.host):
        if name in _FOR_OTHER_PEOPLE:
            person = person_named(work, order.words)
            if has_a_part(work, episode, person) and not is_oneself(work, order, person):
                raise _refusal(work, order, episode)
        elif name not in _OF_THE_BANK or asks_questions(work, episode):
            raise _refusal(work, order, episode)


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
    return Declined("playing", episode=episode_facts(episode), address=address)
