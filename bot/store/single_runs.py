"""Whether the bot is run by `run --once`, and so is expected to be away between runs."""

from datetime import datetime

from bot.store.work import Work


def are_in_use(work: Work) -> bool:
    """From the first such run until a daemon starts."""
    return bool(work.recall("single_runs").get("in_use"))


def begin(work: Work) -> None:
    if not are_in_use(work):
        work.remember("single_runs", in_use=True)


def end(work: Work) -> None:
    if are_in_use(work):
        work.remember("single_runs", in_use=False, until=work.now.isoformat())


def explain_absence(work: Work, since: datetime) -> bool:
    """They do from the last of them to a daemon's start, too."""
    until = work.recall("single_runs").get("until")
    return are_in_use(work) or (until is not None and since <= datetime.fromisoformat(until))
