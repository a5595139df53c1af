"""A final episode as `record.json`. docs/developing/record.md describes the format."""

import json

from sqlalchemy import select

from bot.errors import UserError
from bot.fairness.format import FORMAT, VERSION, as_record, written
from bot.fairness.privacy import without_addresses, without_untold
from bot.fairness.sealing import commitment_of
from bot.fairness.verify import verify
from bot.store.log import read_log
from bot.store.models import Episode, EventRow, OutboxRow
from bot.store.work import Work
from rules.engine.codec import Json
from rules.engine.events import BecameFinal
from rules.engine.log import Entry

_MOST_ATTACHED = 250  # players


def record_of(work: Work, episode: Episode) -> dict[str, Json]:
    """Raises UserError unless the episode is final."""
    if episode.phase != "final":
        raise UserError(f"{episode.billing} is not final, so it has no record.")
    columns = select(EventRow.kind, EventRow.fields, EventRow.audience, EventRow.void)
    told = columns.filter_by(episode_id=episode.id, scripted=True).order_by(EventRow.id)
    events = [row._asdict() for row in work.db.execute(told)]
    return assemble(episode, read_log(work, episode), events)


def assemble(episode: Episode, log: list[Entry], events: list[Json]) -> dict[str, Json]:
    """Withholds untold questions, unless an added show needs them for the record to verify."""
    guarded = _with_log(episode, *without_untold(log, events))
    if not _verifies(guarded) and _verifies(whole := _with_log(episode, log, events)):
        return whole
    return guarded


def _with_log(episode: Episode, log: list[Entry], events: list[Json]) -> dict[str, Json]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "show": episode.show,
        "number": episode.number,
        "commitment": commitment_of(episode),
        "secret": episode.secret,
        "terms": episode.terms,
        "random_org": episode.random_org or {"status": "off"},
        "log": without_addresses([written(entry) for entry in log]),
        "events": without_addresses(events),
        "outcome": without_addresses(episode.outcome),
    }


def _verifies(record: dict[str, Json]) -> bool:
    try:
        verify(as_record(record))
    except UserError:
        return False
    return True


def as_file(record: dict[str, Json]) -> bytes:
    """Writes a line for each entry and event, since full indenting makes it much larger."""

    def laid_out(value: Json) -> str:
        if isinstance(value, list):
            return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
        return json.dumps(value)

    members = ",\n".join(f' "{key}": {laid_out(value)}' for key, value in record.items())
    return f"{{\n{members}\n}}\n".encode()


def record_to_attach(work: Work, mail: OutboxRow) -> bytes | None:
    """The record, if this mail tells a player or host that an episode is final.

    Where anyone could enter, it holds a whole crowd's marks, and players do not get it.
    """
    to_player = any(event["kind"] == BecameFinal.kind for event in mail.facts.get("news", ()))
    to_host = mail.template == "notice" and mail.facts["kind"] == "final"
    episode = mail.episode
    if episode and ((to_host and _fits_a_mail(episode)) or (to_player and not episode.crowd)):
        return as_file(record_of(work, episode))
    return None


def _fits_a_mail(episode: Episode) -> bool:
    """A larger crowd's runs to megabytes, and all other play would wait while it was made."""
    return len((episode.outcome or {}).get("winnings", ())) <= _MOST_ATTACHED
