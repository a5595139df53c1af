"""Taking a qualifying entry."""

from collections.abc import Sequence

from bot.mail.outbox import post, token_for
from bot.play import eligibility, timers, waits
from bot.play.held import stamped
from bot.play.people import find_person, meet
from bot.play.qualifying import entrants_short, entry_ask
from bot.play.reply import Reply
from bot.reading.result import Problem
from bot.store.models import Entrant, Episode
from bot.store.work import Work
from rules.engine.codec import dump_asks


def find_entrant(work: Work, episode: Episode, address: str) -> Entrant | None:
    person = find_person(work, address)
    return work.db.get(Entrant, (episode.id, person.id)) if person else None


def take_entry(work: Work, reply: Reply, episode: Episode, private: bool) -> bool:
    """Anyone can forge a reply to the list post, so only a `private` token changes an entry."""
    address, person = reply.sender, reply.person
    entrant = person and work.db.get(Entrant, (episode.id, person.id))
    if bar := eligibility.bar_to_entry(work, episode, address, private):
        answer_entrant(work, reply, episode, bar, wait=waits.left(work, episode.show, address))
        return False
    held = {"entry": entrant.entry["move"]} if entrant else {}
    reading = reply.read({"entry": entry_ask(episode)}, held, work.config.bot.name)
    number = reading.moves.get("entry")
    changed = number is not None and number != held.get("entry")
    if changed:
        person = person or meet(work, address, reply.mail.sender_name, reply.proof != "none")
        if private:
            eligibility.drop_other_entries(work, episode, address)
        entry = stamped(number, reply.arrival)
        work.db.merge(Entrant(episode_id=episode.id, person_id=person.id, entry=entry))
        _start_once_full(work, episode)
    elif number is None and not entrant:
        timer = timers.find_timer(episode, "qualifying")
        timers.make_up_for_late_answer(work, timer, reply.row.arrived_at)
    answer_entrant(work, reply, episode, "unread" if number is None else "taken", reading.problems)
    return changed


def _start_once_full(work: Work, episode: Episode) -> None:
    """An episode that ran out of time with too few entrants need not wait for its host."""
    if not timers.find_timer(episode, "qualifying") and not entrants_short(work, episode):
        timer = timers.set_timer(work, episode, "qualifying", timers.times(work, episode).settle)
        timers.start(work, timer)


def answer_entrant(
    work: Work,
    reply: Reply,
    episode: Episode,
    occasion: str,
    problems: Sequence[Problem] = (),
    wait: int = 0,
) -> None:
    address = reply.sender
    entrant = find_entrant(work, episode, address)
    facts = {
        "occasion": occasion,
        "ask": dump_asks({"entry": entry_ask(episode)})[0],
        "entry": entrant and entrant.entry["move"],
        "problems": problems,
        "wait": wait,
        "unproved": bool(entrant and not entrant.person.proved),
    }
    post(
        work,
        address,
        "entry",
        facts,
        token=token_for(work, "entrant", address, episode),
        timer=timers.find_timer(episode, "qualifying"),
        answering=reply.mail.message_id,
    )
