"""The host's commands over the direct members."""

import re

from sqlalchemy import ColumnElement, case, func, or_, select

from bot.commands.arguments import known_person, named_show, without_filler
from bot.commands.command import Extent, Who, host_command
from bot.commands.order import Declined, Order, answer
from bot.commands.paging import take_page
from bot.joining.adding import add_members, remove_members
from bot.joining.address_lists import MOST_LISTED, AddressList, Listed, read_addresses
from bot.joining.pastes import split_paste
from bot.joining.welcome import welcome
from bot.referee.host_names import names_of
from bot.sheets.faults import BadFile
from bot.store.models import CareerRow, Member, Person
from bot.store.work import Work
from rules.engine.codec import Json

_PAGE, _MOST_MAILED = 100, 50
_THE_LEAGUE = re.compile(
    r"(?:everyone |people |players )?(?:from |in )?(.*?) ?\b(?:league|players)\b(.*)"
)
_OF_A_FILE = re.compile(r"(?:from |in |see )?(?:this |my )?(?:(?:attach\w+|sheet|file|list) ?)*")
_STATE = case(
    (Person.banned, "banned"),
    (or_(Member.state == "left", ~Person.subscribed), "left"),
    (Member.state == "suspended", "suspended"),
    (Member.watcher, "watching"),
    (Member.digest_only, "digest"),
    else_="active",
)


@host_command(
    "members", "members", Who.ANY_HOST, "(list | show) members", "member list", only_asks=True
)
def members(work: Work, order: Order) -> Json:
    """Those who need the host's eye come first. Words pick people by name, address or state."""
    words, page = take_page(order.words.strip(" :?"))
    words = "" if without_filler(words) in ("", "list") else words.lower()
    state = select(_STATE.label("state")).select_from(Member).join(Person).subquery().c.state
    counts = work.db.execute(select(state, func.count()).group_by(state)).all()
    rows = (
        select(Person.name, Person.address, _STATE, Member.bounce).join(Member).where(_fits(words))
    )
    found = work.db.scalar(select(func.count()).select_from(rows.subquery())) or 0
    rows = rows.order_by(Member.state != "suspended", func.lower(Person.name), Person.id)
    shown = work.db.execute(rows.limit(_PAGE).offset((page - 1) * _PAGE))
    return answer(
        "members",
        counts={row[0]: row[1] for row in counts},
        rows=[list(row) for row in shown],
        words=words,
        page=page,
        pages=-(-found // _PAGE),
        list=work.config.bot.list_address,
    )


def _fits(words: str) -> ColumnElement[bool]:
    texts = (func.lower(Person.name), Person.address)
    return or_(_STATE.in_([words]), *(each.contains(words, autoescape=True) for each in texts))


@host_command(
    "members add",
    "members",
    Who.ANY_HOST,
    "member add",
    "add [these | new | these new] (member | members)",
    "add to members",
    hints=("add", "invite", "subscribe"),
    extent=Extent.PASTE,
)
def add(work: Work, order: Order) -> Json:
    """The addresses after it, or the people of the league."""
    pasted, below = _paste(work, order)
    if "@" not in pasted and (found := _THE_LEAGUE.fullmatch(without_filler(pasted))):
        return add_listed(work, order, _league(work, f"{found[1]} {found[2]}"))
    return add_listed(work, order, _read(order, pasted, below, "add"), below=below.count("@"))


@host_command(
    "members remove",
    "members",
    Who.ANY_HOST,
    "(member | members) (remove | delete | drop)",
    "(remove | delete) [these] (member | members)",
    hints=("remove", "unsubscribe"),
    extent=Extent.PASTE,
)
def remove(work: Work, order: Order) -> Json:
    """By their addresses, or one by name."""
    pasted, below = _paste(work, order)
    if "@" not in pasted and not means_a_file(pasted):
        return remove_listed(work, order, AddressList([Listed(known_person(work, pasted).address)]))
    return remove_listed(work, order, _read(order, pasted, below, "remove"), below=below.count("@"))


def _paste(work: Work, order: Order) -> tuple[str, str]:
    own_name = names_of(work, "names").get(order.host or "", "")
    words = order.words.lstrip(": ")
    return split_paste(words, own_name) if order.by_mail else (words.strip(), "")


def means_a_file(pasted: str) -> bool:
    return bool(_OF_A_FILE.fullmatch(without_filler(pasted)))


def _read(order: Order, pasted: str, below: str, verb: str) -> AddressList:
    if "@" not in pasted:
        given = "" if means_a_file(pasted) else " ".join(pasted.split())[:80]
        raise Declined(
            "which_members", verb=verb, by_mail=order.by_mail, given=given, below=below.count("@")
        )
    try:
        return read_addresses(pasted)
    except BadFile as fault:
        raise Declined("members_refused", fault=fault.facts) from None


def _league(work: Work, words: str) -> AddressList:
    show, rest = named_show(words)
    if rest:
        raise Declined("not_understood", words=rest)
    careers = select(CareerRow.person_id).filter_by(**{"show": show.name} if show else {})
    people = select(Person.address).where(Person.id.in_(careers), Person.address.contains("@"))
    addresses = work.db.scalars(people.order_by(Person.id).limit(MOST_LISTED + 1)).all()
    if not addresses:
        raise Declined("no_league_to_add")
    if len(addresses) > MOST_LISTED:
        raise Declined("members_refused", fault=BadFile("too_many_people", limit=MOST_LISTED).facts)
    return AddressList([Listed(address) for address in addresses])


def add_listed(
    work: Work, order: Order, found: AddressList, file: str = "", below: int = 0
) -> Json:
    """The report. Raises Declined if nobody listed is a member now."""
    added, outcomes = add_members(work, found.people, order.host or "shell")
    welcome(work, added, order.host)
    outcomes["added"] = [f"{person.name} <{person.address}>" for person in added]
    facts = _report(order, found, outcomes) | {"file": file, "below": below}
    if not any(outcomes.get(each) for each in ("added", "already", "restored")):
        raise Declined("members_added", **facts)
    return answer("members_added", **facts)


def remove_listed(
    work: Work, order: Order, found: AddressList, file: str = "", below: int = 0
) -> Json:
    outcomes = remove_members(work, found.people)
    facts = _report(order, found, outcomes) | {"file": file, "below": below}
    if "removed" not in outcomes:
        raise Declined("members_removed", **facts)
    return answer("members_removed", **facts)


def _report(order: Order, found: AddressList, outcomes: dict[str, list[str]]) -> dict[str, Json]:
    most = _MOST_MAILED if order.by_mail else None
    return {
        "outcomes": {why: [len(each), each[:most]] for why, each in outcomes.items() if each},
        "unread": len(found.bad),
        "bad": [[place and list(place), fault.facts] for place, fault in found.bad[:most]],
    }
