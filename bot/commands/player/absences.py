"""A player's absence: reading when they will be back, and holding their clocks until then."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from dateutil import parser

from bot.commands.command import player_command
from bot.commands.order import Declined, PlayerOrder
from bot.config.durations import DURATION, parse_duration
from bot.mail.outbox import post, tell_hosts, token_for
from bot.referee import timers
from bot.referee.episodes import latest_step, seat_of, turn_of, under_way
from bot.referee.player_mail import write_to
from bot.store.models import Person
from bot.store.work import Work

_END_OF_DATE = re.compile(
    r"[!?;(]| - |,\s*(?=(?:sorry|thanks|please|so|can|could|but|and|i|ok)\b)"
    r"|\.\s+(?=[a-z]{2})(?!jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)",
    re.IGNORECASE,
)


@player_command("away", "<i_will_be> away &((until | till | til | for) !<end>) <anything>")
def away(work: Work, order: PlayerOrder) -> None:
    zone = ZoneInfo(order.person.timezone or work.config.bot.timezone)
    until = return_in(order.words, work.now, zone)
    if until is None or until <= work.now:
        raise Declined("which_day", words=order.words)
    latest = _absence_began(work, order.person) + work.config.play.longest_absence
    if until > latest:
        raise Declined("away_too_long", latest=latest if latest > work.now else None)
    order.confirm("away", until=until)
    order.tell(work, "away", until=until)
    set_absence(work, order.person, until)


@player_command("back", "(<im> | i am) back <thanks>", topic=None)
def back(work: Work, order: PlayerOrder) -> None:
    if order.person.away_until is None or order.person.away_until <= work.now:
        raise Declined("back")
    order.confirm("back")
    order.tell(work, "back")
    set_absence(work, order.person, work.now)


def return_in(words: str, now: datetime, zone: ZoneInfo) -> datetime | None:
    """From "until 3 January", "until Monday" or "for a week". The day named is included.

    None unless it is plain.
    """
    try:
        if words.lower().startswith("for") and (length := DURATION.search(words)):
            return now + parse_duration(length[0])
        today = datetime.combine(now.astimezone(zone).date(), time())
        days = {_day(words, today, day_first) for day_first in (False, True)}
    except (ValueError, OverflowError):
        return None
    # "3/1" is 3 January or 1 March. Only one of them can be within weeks of today.
    near = [day for day in days if len(days) == 1 or timedelta() < day - today < timedelta(31)]
    return (
        near[0].replace(hour=23, minute=59, tzinfo=zone).astimezone(UTC) if len(near) == 1 else None
    )


def _day(words: str, today: datetime, day_first: bool) -> datetime:
    """The next such day."""
    date = _END_OF_DATE.split(words)[0]
    date = re.sub(r"(?i)\b(until|till?|the|next|this)\b", " ", date).strip(" .")
    if date.lower() == "tomorrow":
        return today + timedelta(1)
    day_first &= not re.match(r"\d{4}", date)
    for start in (
        today + timedelta(1),
        today.replace(day=28) + timedelta(4),
        today.replace(today.year + 1, 1, 1),
    ):
        day = parser.parse(date, default=start, dayfirst=day_first, ignoretz=True)
        if day > today:
            return day
    raise ValueError("that day has passed")


def _absence_began(work: Work, person: Person) -> datetime:
    """An absence that follows hard on another counts with it, so that no game waits for ever."""
    recent = person.away_until and work.now - person.away_until < work.config.play.longest_absence
    return person.away_since if recent and person.away_since else work.now


def set_absence(work: Work, person: Person, until: datetime) -> None:
    """Their clocks start again when they are back. With `until` now, that is now."""
    before = person.away_until
    if before and min(before, until) > work.now and abs(until - before) < timedelta(hours=1):
        return  # an automatic reply may say so again and again
    person.away_since, person.away_until = _absence_began(work, person), until
    is_away = until > work.now
    for episode in under_way(work):
        seat = seat_of(episode, person.address)
        if seat is None or episode.phase != "playing" or episode.live:
            continue
        timer = timers.find_timer(episode, "reply", seat.seat)
        turn = turn_of(latest_step(work, episode), seat)
        if timer and timer.due_at and turn and not turn.complete:
            due = timers.due_if_started(work, timer, work.now)
            timers.move(work, timer, (max if is_away else min)(due, timer.due_at))
            write_to(work, episode, seat, "status")
        if is_away and not episode.crowd:
            fields = {"seat": seat.seat, "until": until}
            tell_hosts(work, "away", episode, **fields)
            for other in (
                s.person.address for s in episode.seats if s is not seat and s.state == "playing"
            ):
                token = token_for(work, "player", other, episode)
                post(work, other, "word", {"kind": "away", "fields": fields}, token=token)
