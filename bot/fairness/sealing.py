"""An episode's secret and commitment. A value from random.org is mixed in if the config asks.

Values are fetched ahead of need, outside any transaction, so opening an episode never waits.
"""

import logging
from datetime import timedelta

from bot.errors import UserError
from bot.fairness.format import Mixed, Unmixed
from bot.store.models import Episode
from bot.store.work import Store, Work
from rules.engine.chance import commitment
from rules.engine.codec import Json, dump

log = logging.getLogger("buzzpost")
_BATCH, _LOW = 8, 4
_BETWEEN_REQUESTS = timedelta(minutes=5)


def new_secret(work: Work) -> tuple[str, Json]:
    """The secret, and what the record will say of random.org."""
    own = work.new_secret()
    if work.config.random_org is None:
        return own, None
    if not (values := _stored_values(work)):
        return own, dump(Unmixed(status="unavailable"))
    work.remember("random_org", values=values[1:])
    mixed = Mixed(status="mixed", own=own, value=values[0])
    return mixed.secret, dump(mixed)


def commitment_of(episode: Episode) -> str:
    return commitment(episode.secret, episode.terms)


def refill_random_values(store: Store) -> None:
    """Fetches more values from random.org if few are left. A failure is only logged."""
    source = store.config.random_org
    if source is None or not store.transact(_claim_a_request):
        return
    from bot.fairness.random_org import fetch  # with its HTTP library, which few hosts need

    try:
        values = fetch(source, _BATCH)
    except UserError as error:
        log.warning("Nothing came from random.org: %s. Play goes on without it.", error)
    else:
        store.transact(_add, values)


def _stored_values(work: Work) -> list[str]:
    return list(work.recall("random_org").get("values", ()))


def _claim_a_request(work: Work) -> bool:
    is_low = len(_stored_values(work)) < _LOW
    return is_low and work.is_first_in(_BETWEEN_REQUESTS, "random_org_asked")


def _add(work: Work, values: list[str]) -> None:
    work.remember("random_org", values=_stored_values(work) + values)
