"""Taking a qualifying entry, and who may enter. All the addresses of a mailbox are one person."""

from collections.abc import Sequence

from sqlalchemy import select

from bot.mail.outbox import post, token_for
from bot.reading.result import Problem, Reading
from bot.referee import league, seen_questions, sitting_out, timers
from bot.referee.episodes import is_open_to_all
from bot.referee.holding import Holding, dump_held, load_held
from bot.referee.newcomers import answer_newcomer
from bot.referee.people import ensure_person, find_person, people_behind
from bot.referee.proposals import apply_reading, proposals_in
from bot.referee.qualifying import entrants_short, entry_ask, opening
from bot.referee.reply import Handled, Reply
from bot.store.models import Entrant, Episode, Person
from bot.store.work import Work


def find_entrant(work: Work, episode: Episode, address: str) -> Entrant | None:
    person = find_person(work, address)
    return work.db.get(Entrant, (episode.id, person.id)) if person else None


def takes_no_entries(episode: Episode) -> bool:
    """The way into it, if there is one, is to answer a step."""
    return episode.crowd or is_open_to_all(episode)


def take_entry(
    work: Work, reply: Reply, reading: Reading, episode: Episode, private: bool
) -> Handled:
    """Anyone can forge a reply to the list post, so only a `private` token changes an entry."""
    address, person = reply.sender, reply.person
    entrant = work.db.get(Entrant, (episode.id, person.id)) if person else None
    if bar := why_entry_refused(work, episode, address, private):
        answer_entrant(work, reply, episode, bar)
        return Handled.ANSWERED
    holding, token = entry_holding(episode, entrant), token_for(work, "entrant", address, episode)
    applied = apply_reading(work, reply, reading, holding, token)
    only_proposed = holding.proposed and not entrant
    if only_proposed and why_entry_refused(work, episode, address, private=False):
        answer_entrant(work, reply, episode, "entered_elsewhere")
        return Handled.ANSWERED
    if holding.shown:
        person = person or ensure_person(
            work, address, reply.mail.sender_name, reply.proof != "none"
        )
        if private and applied.handled is Handled.PLAYED:
            _drop_other_entries(work, episode, address)
        _keep(work, episode, person, holding)
    elif entrant:
        work.db.delete(entrant)
        work.db.flush()
    if not holding.sure:
        timer = timers.find_timer(episode, "qualifying")
        timers.make_up_for_late_answer(work, timer, reply.row.arrived_at)
    occasion = "taken" if applied.upshot in ("move", "confirmed") else applied.upshot
    answer_entrant(work, reply, episode, occasion, applied.problems)
    return applied.handled


def entry_holding(episode: Episode, entrant: Entrant | None) -> Holding:
    holding = Holding({"entry": entry_ask(episode)})
    if entrant and entrant.entry != entrant.proposal:
        holding.sure = load_held(holding.asks, {"entry": entrant.entry})
    if entrant and entrant.proposal:
        holding.proposed = load_held(holding.asks, {"entry": entrant.proposal})
    return holding


def _keep(work: Work, episode: Episode, person: Person, holding: Holding) -> None:
    entrant = Entrant(episode_id=episode.id, person_id=person.id)
    entrant.entry = dump_held(holding.at_the_close())["entry"]
    entrant.proposal = dump_held(holding.proposed).get("entry")
    work.db.merge(entrant)
    _start_once_full(work, episode)


def _start_once_full(work: Work, episode: Episode) -> None:
    """An episode that ran out of time with too few entrants need not wait for its host."""
    if not timers.find_timer(episode, "qualifying") and not entrants_short(work, episode):
        timer = timers.set_timer(work, episode, "qualifying", timers.times(work, episode).settle)
        timers.start(work, timer)


def answer_entrant(
    work: Work, reply: Reply, episode: Episode, occasion: str, problems: Sequence[Problem] = ()
) -> None:
    if takes_no_entries(episode):
        answer_newcomer(work, reply, episode, occasion, problems)
        return
    address = reply.sender
    entrant = find_entrant(work, episode, address)
    [ask] = entry_holding(episode, entrant).facts()
    facts = {
        "occasion": occasion,
        "ask": ask,
        "entry": ask["held"],
        "proposals": proposals_in([ask]),
        "problems": problems,
        "wait": sitting_out.left(work, episode.show, address) if occasion == "must_wait" else 0,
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


def why_entry_refused(work: Work, episode: Episode, address: str, private: bool) -> str | None:
    """Why an entry is refused, or None. Only a `private` token may change an earlier entry."""
    if episode.phase != "qualifying":
        return "closed"
    people, qualifier = people_behind(work, address), opening(episode).qualifier
    if episode.parent and any(seat.person in people for seat in episode.parent.seats):
        return "on_stage"
    if league.defender(work, episode) in people:
        return "champion"
    if not episode.exhibition and sitting_out.left(work, episode.show, address):
        return "must_wait"
    if qualifier and qualifier.id in seen_questions.by_address(work, address):
        return "seen_answer"
    if not private and any(work.db.get(Entrant, (episode.id, each.id)) for each in people):
        return "already_entered"
    return None


def _drop_other_entries(work: Work, episode: Episode, address: str) -> None:
    """Deletes the entries that the same person made from other addresses."""
    others = people_behind(work, address) - {find_person(work, address)}
    theirs = select(Entrant).where(Entrant.person_id.in_(person.id for person in others))
    for entrant in work.db.scalars(theirs.filter_by(episode_id=episode.id)).all():
        work.db.delete(entrant)
