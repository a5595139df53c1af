"""Telling the hosts who was seated, how a quiz came out, and what another of them has ruled.

A host who has a part in the episode is told none of it: they hear what a player or entrant does.
"""

from collections.abc import Sequence

from sqlalchemy import func, select

from bot.mail.outbox import desk_token, post
from bot.referee.dockets import MOST_LISTED
from bot.referee.episodes import latest_step
from bot.referee.host_names import host_name
from bot.referee.journal import PUBLIC, as_fact
from bot.referee.playing_hosts import gets_posts, impartial
from bot.referee.rulings import reviewed, ruling_facts
from bot.store.models import Entrant, Episode, EventRow, RulingRow, StepRow
from bot.store.work import Work
from rules.engine.casting import AuctionClosed, Seated
from rules.engine.codec import Json
from rules.engine.questions import Question

SHELL = "shell"
"""Stored in place of a host's address."""
_ALTERNATES_NAMED = 5


def tell_seating(work: Work, episode: Episode) -> None:
    """An audience game is left to the digest: there may be one beside every episode."""
    if episode.seats and not episode.parent:
        _tell(work, impartial(work, episode), episode, "seated", _seating(work, episode))


def tell_started(work: Work, episode: Episode, host: str | None) -> None:
    """The host who chose the players has the desk's answer."""
    _tell_the_others(work, episode, host, "seated", _seating(work, episode))


def _seating(work: Work, episode: Episode) -> Json:
    first = PUBLIC.where(EventRow.kind.in_((Seated.kind, AuctionClosed.kind)))
    result = work.db.scalar(first.filter_by(episode_id=episode.id).limit(1))
    waiting = select(Entrant).filter_by(episode_id=episode.id).where(Entrant.alternate > 0)
    nearest = work.db.scalars(waiting.order_by(Entrant.alternate).limit(_ALTERNATES_NAMED))
    return {
        "seats": [seat.seat for seat in episode.seats],
        "result": result and as_fact(result),
        "alternates": [{"name": e.person.name, "entry": e.entry["move"]} for e in nearest],
        "in_line": work.db.scalar(select(func.count()).select_from(waiting.subquery())),
    }


def tell_result(work: Work, episode: Episode, facts: Json) -> None:
    """Of a quiz, to the hosts who get no post of it."""
    hosts = [host for host in impartial(work, episode) if not gets_posts(work, host)]
    _tell(work, hosts, episode, "result", facts)


def tell_ruled(work: Work, step: StepRow, host: str | None) -> None:
    _sign(step, host, "ruled")
    rulings = [ruling_facts(row) for row in list(reviewed(work, step).values())[:MOST_LISTED]]
    _tell_the_others(work, step.episode, host, "ruled", {"rulings": rulings}, step)


def tell_thrown_out(work: Work, episode: Episode, host: str | None, question: Question) -> None:
    """Call it first, while any step that waits for a ruling is still held."""
    if (step := latest_step(work, episode)) and step.state == "held":
        _sign(step, host, "thrown_out")
    _tell_the_others(work, episode, host, "thrown_out", {"question": question})


def tell_overruled(work: Work, episode: Episode, host: str | None, changes: Json) -> None:
    """Call it first, as above."""
    if (step := latest_step(work, episode)) and step.state == "held":
        _sign(step, host, "overruled")
    _tell_the_others(work, episode, host, "overruled", changes)


def what_settled(work: Work, step: StepRow, reader: str | None) -> Json:
    """Who ended a step's wait for a ruling, and how. Empty if that is not known."""
    settled = next((item["settled"] for item in step.review or () if "settled" in item), None)
    return settled | {"by": who(work, settled["by"], reader)} if settled else {}


def overrulers(work: Work, rulings: Sequence[RulingRow], reader: str | None) -> list[Json]:
    """For each of these that has been overruled, who last did so."""
    return [
        {"number": row.number, "right": row.right, "by": who(work, row.overruled_by, reader)}
        for row in rulings
        if row.overruled_by and row.number
    ]


def who(work: Work, host: str | None, reader: str | None = None) -> Json:
    """A host's address, or SHELL, as the macro `a_host` takes it."""
    if host is None:
        return None
    name = None if host == SHELL else host_name(work, host) or host
    return {"name": name, "is_reader": host == reader}


def _sign(step: StepRow, host: str | None, how: str) -> None:
    settled = {"by": host or SHELL, "how": how}
    step.review = [item | {"settled": settled} for item in step.review or ()]


def _tell_the_others(
    work: Work,
    episode: Episode,
    host: str | None,
    kind: str,
    fields: Json,
    step: StepRow | None = None,
) -> None:
    """Any of several hosts may be at the shell, but a lone host knows what they typed there."""
    if len(work.config.bot.hosts) > 1:
        others = [each for each in impartial(work, episode) if each != host]
        _tell(work, others, episode, kind, fields | {"by": who(work, host or SHELL)}, step)


def _tell(
    work: Work,
    hosts: Sequence[str],
    episode: Episode,
    kind: str,
    fields: Json,
    step: StepRow | None = None,
) -> None:
    for host in hosts:
        token = desk_token(work, host, episode, step)
        facts = {"kind": kind, "fields": fields, "step": step and step.number}
        post(work, host, "notice", facts, token=token)
