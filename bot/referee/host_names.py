"""The names under which the hosts speak: those that they chose, or else those on their mail."""

from typing import Literal

from bot.referee.people import fit_name
from bot.store.work import Work

NameSource = Literal["names", "chosen"]


def host_name(work: Work, host: str) -> str | None:
    """Safe to show to everyone. None if we know of none: an address never stands in for it."""
    return fit_name((names_of(work, "names") | names_of(work, "chosen")).get(host, ""))


def names_of(work: Work, source: NameSource) -> dict[str, str]:
    """By address."""
    return dict(work.recall("host_names").get(source, {}))


def keep_name(work: Work, source: NameSource, host: str, name: str) -> None:
    names = names_of(work, source)
    if names.get(host) != name:
        still_hosts = {each: names[each] for each in work.config.bot.hosts if each in names}
        memo = work.recall("host_names") | {source: still_hosts | {host: name}}
        work.remember("host_names", **memo)
