"""The table of contestants' commands. Anyone can forge a sender, so some are confirmed first."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from bot.commands.player import absences, leaving
from bot.commands.player.enquiries import Enquiry, answer_enquiry
from bot.commands.player.finding import Request
from bot.commands.player.protests import protest, protestable
from bot.config import zone_named
from bot.mail.notes import leave_note
from bot.mail.outbox import person_token, post
from bot.referee import league
from bot.referee.entries import answer_entrant
from bot.referee.episodes import seat_of, under_way
from bot.referee.people import display_name, find_person
from bot.referee.player_mail import write_to
from bot.referee.reply import Handled, Reply
from bot.render.rulebooks import rules_of
from bot.shows import SHOWS
from bot.store.models import UNDER_WAY, Alias, Episode, Person, Token
from bot.store.work import Work
from rules.engine.codec import Json


class _Answered(Exception):
    """The command ends here, and its sender has been told why."""


@dataclass(frozen=True)
class Call:
    work: Work
    reply: Reply
    request: Request
    person: Person
    episode: Episode | None
    """What the mail being answered was about."""
    trusted: bool
    """It came with a live token of their own, and is surely a command."""
    confirmed: Json = None
    """What they were warned of, if they have confirmed it."""

    def tell(self, kind: str, pending: Json = None, to: str | None = None, **fields: Json) -> None:
        """Worded by the template macro `personal_<kind>`."""
        token = person_token(self.work, to or self.person.address, pending)
        answering = None if to else self.reply.mail.message_id
        facts = {"kind": kind, "fields": fields}
        post(
            self.work,
            to or self.person.address,
            "personal",
            facts,
            token=token,
            answering=answering,
        )

    def refuse(self, kind: str, **fields: Json) -> _Answered:
        self.tell(kind, **fields)
        return _Answered()

    def confirm(self, always: bool = False, **fields: Json) -> None:
        """If more, or something else, is now at stake than was confirmed, ask again."""
        warning = {"stakes": fields.get("stakes")}
        if self.confirmed != warning and (always or not self.trusted):
            name, episode = self.request.name, self.episode and self.episode.id
            pending = {"name": name, "words": self.request.words, "episode": episode}
            self.tell("confirm", pending | {"warning": warning}, command=name, **fields)
            raise _Answered

    def shows(self) -> list[str]:
        """The mail's, or else those that they are playing."""
        episodes = [self.episode] if self.episode else self.seated()
        return [*dict.fromkeys(episode.show for episode in episodes if episode.show in SHOWS)]

    def seated(self) -> list[Episode]:
        return [e for e in under_way(self.work) if seat_of(e, self.person.address)]


def _rules(call: Call) -> None:
    """Without an episode to go by, those of the shows under way, or else of the first show."""
    running = [episode.show for episode in under_way(call.work) if episode.show in SHOWS]
    for show in call.shows() or [*dict.fromkeys(running)] or [next(iter(SHOWS))]:
        call.tell("rules", title=SHOWS[show].title, lines=rules_of(show).splitlines())


def _standings(call: Call) -> None:
    tables = (league.table(call.work, show) for show in call.shows() or SHOWS)
    call.tell("standings", leagues=[table for table in tables if table["standings"]])


def _protest(call: Call) -> None:
    episodes = protestable(call.work, call.person, call.episode)
    if len(episodes) != 1:
        raise call.refuse("which_protest" if episodes else "nothing_to_protest")
    call.confirm()
    seat = seat_of(episodes[0], call.person.address)
    assert seat
    heard = protest(call.work, episodes[0], seat, call.request.words)
    call.tell("protested" if heard else "protest_unheard")


def _withdraw(call: Call) -> None:
    only = call.episode if call.episode and call.episode.phase in UNDER_WAY else None
    stakes = leaving.at_stake(call.work, call.person, only)
    if not stakes:
        if call.trusted:
            leaving.leave_the_alternates(call.work, call.person, only)
        raise call.refuse("nothing_to_leave")
    call.confirm(always=True, stakes=stakes)
    leaving.withdraw(call.work, call.person, only)
    call.tell("withdrawn", stakes=stakes)


def _away(call: Call) -> None:
    work, person = call.work, call.person
    zone = ZoneInfo(person.timezone or work.config.bot.timezone)
    until = absences.return_in(call.request.words, work.now, zone)
    if until is None or until <= work.now:
        raise call.refuse("which_day", words=call.request.words)
    if until > (latest := absences.latest_return(work, person)):
        raise call.refuse("away_too_long", latest=latest if latest > work.now else None)
    call.confirm(until=until)
    call.tell("away", until=until)
    absences.set_absence(work, person, until)


def _back(call: Call) -> None:
    if call.person.away_until is None or call.person.away_until <= call.work.now:
        raise call.refuse("back")
    call.confirm()
    call.tell("back")
    absences.set_absence(call.work, call.person, call.work.now)


def _name(call: Call) -> None:
    words = call.request.words.removesuffix(".")
    name = display_name(words.rpartition(", please")[0] or words, call.person.address)
    call.confirm(name=name)
    call.person.name = name
    call.tell("name", name=name)


def _timezone(call: Call) -> None:
    zone = zone_named(call.request.words.strip(" .!\"'"))
    if zone is None:
        raise call.refuse("which_zone", words=call.request.words)
    call.confirm(zone=zone)
    call.person.timezone = zone
    call.tell("timezone", zone=zone, now=call.work.now)


def _link(call: Call) -> None:
    """Confirmed from the first address, and then from the second."""
    address = call.request.words.lower()
    call.confirm(always=True, address=address)
    bot = call.work.config.bot
    # Either way they get the same answer, so that nobody can learn who else plays here.
    if not find_person(call.work, address) and address not in (
        bot.address,
        bot.list_address,
        *bot.hosts,
    ):
        pending = {"name": "linked", "words": address, "episode": None, "person": call.person.id}
        call.tell("link_invitation", pending, to=address, name=call.person.name)
    call.tell("link_sent", address=address)


def _linked(call: Call) -> None:
    address = call.request.words
    if not find_person(call.work, address):
        call.work.add(Alias(address=address, person=call.person))
        call.tell("linked", address=address)


def _unsubscribe(call: Call) -> None:
    call.confirm(always=True, stakes=leaving.at_stake(call.work, call.person))
    leaving.unsubscribe(call.work, call.person)
    leave_note(call.work, "unsubscribed", call.person)
    call.tell("unsubscribed")


def _subscribe(call: Call) -> None:
    call.confirm(always=not call.person.subscribed)
    if not call.person.subscribed:
        leave_note(call.work, "subscribed", call.person)
    call.person.subscribed = True
    call.tell("subscribed")


def _forget(call: Call) -> None:
    call.confirm(always=True, stakes=leaving.at_stake(call.work, call.person))
    address = call.person.address
    hashed = leaving.forget(call.work, call.person)
    post(call.work, address, "farewell", {"hashed": hashed})


_COMMANDS: dict[str, Callable[[Call], None]] = {
    "rules": _rules,
    "standings": _standings,
    "protest": _protest,
    "withdraw": _withdraw,
    "away": _away,
    "back": _back,
    "name": _name,
    "timezone": _timezone,
    "link": _link,
    "linked": _linked,
    "unsubscribe": _unsubscribe,
    "subscribe": _subscribe,
    "forget": _forget,
}


def obey(work: Work, reply: Reply, requests: list[Request], token: Token | None) -> Handled:
    """Runs a player's commands. Someone who has unsubscribed may only leave or come back."""
    person, names = find_person(work, reply.sender), [request.name for request in requests]
    handled = Handled.OBEYED if set(names) - {"help", "status"} else Handled.ANSWERED
    if person and not person.subscribed:
        carry_out(
            work, reply, Request("forget" if "forget" in names else "subscribe"), person, None
        )
        return handled
    left = []
    for request in requests:
        occasion: Enquiry = "status" if request.name == "status" else "help"
        if person and request.name not in ("help", "status"):
            carry_out(work, reply, request, person, token)
        elif not (token and token.episode):
            left.append(request.name)
        elif seat := seat_of(token.episode, reply.sender):
            write_to(work, token.episode, seat, occasion, answering=reply.mail.message_id)
        else:
            answer_entrant(work, reply, token.episode, occasion)
    why: Enquiry = "help" if "help" in left else "status"
    if left and answer_enquiry(work, reply, why) is Handled.IGNORED:
        return Handled.IGNORED
    return handled


def carry_out(
    work: Work, reply: Reply, request: Request, person: Person, token: Token | None
) -> None:
    episode = token.episode if token else None
    private = token is not None and token.role != "public"
    live = episode is None or episode.phase in UNDER_WAY
    _run(
        Call(work, reply, request, person, episode, private and live and not request.may_be_answer)
    )


def ask_again(work: Work, reply: Reply, token: Token) -> None:
    facts = {"kind": "not_confirmed", "fields": {}}
    post(work, reply.sender, "personal", facts, token=token, answering=reply.mail.message_id)


def carry_out_confirmed(work: Work, reply: Reply, token: Token) -> bool:
    """Returns whether there was anything to confirm."""
    pending, token.pending = token.pending, None
    if pending is None:
        return False
    inviter = pending.get("person")
    person = work.db.get(Person, inviter) if inviter else find_person(work, reply.sender)
    if person is None:
        return False
    episode = work.db.get(Episode, pending["episode"]) if pending["episode"] else None
    request = Request(pending["name"], pending["words"])
    _run(Call(work, reply, request, person, episode, True, pending.get("warning")))
    return True


def _run(call: Call) -> None:
    with suppress(_Answered):
        _COMMANDS[call.request.name](call)
