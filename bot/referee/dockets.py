"""A held step's answers, as the hosts review them: a mail's worth at a time, and each once."""

from collections.abc import Mapping, Sequence

from bot.mail.outbox import desk_token, post
from bot.referee.playing_hosts import impartial
from bot.referee.timers import find_timer, set_timer
from bot.store.models import StepRow
from bot.store.work import Work
from rules.engine.codec import Json, load
from rules.engine.log import Closed, dump_entry
from rules.engine.review import with_rulings
from rules.engine.script import Key

MOST_LISTED = 40
"""Different answers in one mail."""
_NOT_LISTED = ("others", "shown_to")


def members_of(item: Json) -> list[Key]:
    """All who gave an answer of the review."""
    return [(item["seat"], item["name"]), *((seat, name) for seat, name in item.get("others", ()))]


def listed(step: StepRow, numbers: Sequence[int]) -> list[Json]:
    """These answers of the review, as templates take them."""
    review = step.review or []
    return [
        {key: value for key, value in review[number - 1].items() if key not in _NOT_LISTED}
        | {"number": number, "of": len(review)}
        for number in numbers
    ]


def up_next(step: StepRow) -> list[int]:
    """The numbers of the answers that the hosts are asked about now."""
    return _unruled(step)[:MOST_LISTED]


def _unruled(step: StepRow) -> list[int]:
    return [number for number, item in enumerate(step.review or (), 1) if not item.get("ruled")]


def docket(step: StepRow) -> list[Json]:
    return listed(step, up_next(step))


def left_to_rule(step: StepRow) -> int:
    """Zero for a review that fits one mail, which only `approve` or the deadline ends."""
    return len(_unruled(step)) if len(step.review or ()) > MOST_LISTED else 0


def hold_for_host(work: Work, step: StepRow, closed: Closed, to_review: Sequence[Json]) -> None:
    step.state, step.proposed, step.review = "held", dump_entry(closed), list(to_review)
    set_timer(work, step.episode, "ruling")
    ask_hosts(work, step)


def ask_hosts(work: Work, step: StepRow, reminder: bool = False) -> None:
    timer = find_timer(step.episode, "ruling")
    for host in impartial(work, step.episode):
        token = desk_token(work, host, step.episode, step)
        facts = {"step": step.number, "docket": show_to(step, host), "reminder": reminder}
        post(work, host, "ruling", facts, token=token, timer=timer)


def show_to(step: StepRow, host: str | None) -> list[Json]:
    """The docket. Past the first, it notes who has had it, as nobody approves one unseen."""
    if (first := up_next(step)[0]) > 1 and host and step.review:
        item = step.review[first - 1]
        shown = item | {"shown_to": [*item.get("shown_to", ()), host]}
        step.review = [shown if each is item else each for each in step.review]
    return docket(step)


def covered_by(step: StepRow, by_number: Mapping[int, bool], host: str | None) -> list[int]:
    """The answers that a host's reply rules on: those it names, and the rest of their docket."""
    numbers = up_next(step)
    shown_to = (step.review or [])[numbers[0] - 1].get("shown_to", ())
    has_seen = numbers[0] == 1 or host is None or host in shown_to
    only_corrects = by_number and by_number.keys().isdisjoint(numbers)
    return sorted({*by_number, *(numbers if has_seen and not only_corrects else ())})


def is_all(step: StepRow, numbers: Sequence[int]) -> bool:
    return set(numbers).issuperset(_unruled(step))


def note_rulings(step: StepRow, by_number: Mapping[int, bool], numbers: Sequence[int]) -> None:
    """Keeps the rulings on part of a review, while the rest waits."""
    step.review = [
        item | {"right": by_number.get(n, item["right"]), "ruled": True} if n in numbers else item
        for n, item in enumerate(step.review or (), 1)
    ]


def apply_rulings(step: StepRow, by_number: Mapping[int, bool]) -> Closed:
    """Applies the host's rulings, by their numbers in the review. Other proposals stand."""
    unsigned = {"by": None, "how": "stood"}  # until `host_news` names the host
    step.review = [
        item | {"right": by_number.get(number, item["right"]), "settled": unsigned}
        for number, item in enumerate(step.review or (), 1)
    ]
    rulings = {key: item["right"] for item in step.review for key in members_of(item)}
    return with_rulings(load(Closed, step.proposed), rulings)
