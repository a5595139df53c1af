"""Every installed show: our own, and those that other packages add through an entry point."""

import logging
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from pathlib import Path

from rules.engine.codec import Json
from rules.engine.events import EVENT_CLASSES, Event
from rules.engine.reports import EventReport
from rules.engine.show import Show
from rules.shows import PLACES, Shows

log = logging.getLogger("buzzpost")

SHOWS = Shows(PLACES)
TEMPLATE_FOLDERS: dict[str, Path] = {}
"""Where each added show keeps its wording."""
_PACKAGES: dict[str, str] = {}


def reports_in(show: str, kind: str, fields: Json) -> list[EventReport]:
    """What a stored event of this show reports."""
    try:
        return _event_class(show, kind).stored_reports(fields)
    except Exception as error:  # somebody else's code must not stop the digest
        log.warning('The digest passes over the event "%s" of "%s": %r', kind, show, error)
        return []


def _event_class(show: str, kind: str) -> type[Event]:
    """Two shows may each have an event of this kind: the show's own comes before a shared one."""
    SHOWS.get(show)  # which defines its events
    found = EVENT_CLASSES.get(kind, ())
    homes = (f"{_PACKAGES.get(show, 'rules')}.", "rules.parts.")
    near = (each for home in homes for each in found if f"{each.__module__}.".startswith(home))
    return next(near, found[-1] if found else Event)


def _add(entry: EntryPoint) -> None:
    show = entry.load()
    if not isinstance(show, Show):
        raise TypeError(f"{entry.value} is not a Show")
    if show.name in SHOWS:
        raise ValueError(f"there is already a show named {show.name}")
    package = _PACKAGES[show.name] = entry.module.partition(".")[0]
    TEMPLATE_FOLDERS[show.name] = Path(str(files(package) / "templates"))
    SHOWS[show.name] = show


for _entry in entry_points(group="buzzpost.shows"):
    try:
        _add(_entry)
    except Exception as error:  # somebody else's code must not stop the other shows
        log.warning('The show "%s" is left out, since it does not load: %r', _entry.name, error)
