"""A player's name, time zone, receipts and second addresses."""

from bot.commands.command import Confirmed, Who, player_command
from bot.commands.order import Declined, PlayerOrder
from bot.config.sections import zone_named
from bot.referee.people import display_name, ensure_person, find_person
from bot.store.models import Alias
from bot.store.work import Work

_CALL_ME = "<space> {words:text_without_digits}"
_NAMING = (
    "<set_my> display name [<to_be>] <space> <something>",
    '((change | set) my name to | name (":" | "=")) <something>',
    f"(also | and | ps | btw | please) <marks> [please] call me {_CALL_ME}",
    f"(call me | my name is) {_CALL_ME} {{or_answer}}",
)


@player_command("name", *_NAMING)
def set_name(work: Work, order: PlayerOrder) -> None:
    words = order.words.removesuffix(".")
    name = display_name(words.rpartition(", please")[0] or words, order.person.address)
    order.confirm("name", name=name)
    order.person.name = name
    order.tell(work, "name", name=name)


@player_command("timezone", "<set_my> (timezone | time zone) [<to_be>] <something>")
def set_timezone(work: Work, order: PlayerOrder) -> None:
    zone = zone_named(order.words.strip(" .!\"'"))
    if zone is None:
        raise Declined("which_zone", words=order.words)
    order.confirm("timezone", zone=zone)
    order.person.timezone = zone
    order.tell(work, "timezone", zone=zone, now=work.now)


_RECEIPTS = "[me] [any | all] [more] [the | my | these | those | your] [move] (receipts | receipt)"
RECEIPTS_OFF = (
    f"[turn | switch | set] {_RECEIPTS} [<to_be>] <marks> (off | no | stop) <thanks>",
    f"((turn | switch) off | stop [sending] | disable | mute | skip) {_RECEIPTS} <thanks>",
    'no [more] receipts !"?" <thanks>',
    f"""[i] (do not | "don't" | dont) (send | want | need) {_RECEIPTS} [anymore] <thanks>""",
)
RECEIPTS_ON = (
    f"[turn | switch | set] {_RECEIPTS} [<to_be>] <marks> [back] (on | yes) [again] <thanks>",
    f"((turn | switch) [back] on | start [sending] | enable | unmute) {_RECEIPTS} [again] <thanks>",
    f"(send | i want) {_RECEIPTS} (again | back) <thanks>",
)


@player_command("receipts off", *RECEIPTS_OFF, who=Who.ANYONE)
def receipts_off(work: Work, order: PlayerOrder) -> None:
    _set_receipts(work, order, wanted=False)


@player_command("receipts on", *RECEIPTS_ON, who=Who.ANYONE)
def receipts_on(work: Work, order: PlayerOrder) -> None:
    _set_receipts(work, order, wanted=True)


def _set_receipts(work: Work, order: PlayerOrder, wanted: bool) -> None:
    """A stranger becomes someone whom we know, once they have confirmed it."""
    order.confirm("receipts", wanted=wanted)
    person = order.sender or ensure_person(work, order.reply.sender, order.reply.mail.sender_name)
    person.receipts = wanted
    order.tell(work, "receipts", wanted=wanted)


@player_command("link", "link {words:last_address}", confirmed=Confirmed.ALWAYS)
def link(work: Work, order: PlayerOrder) -> None:
    """Confirmed from the first address, and then from the second."""
    address, bot = order.words.lower(), work.config.bot
    order.confirm("link", address=address)
    is_ours = address in (bot.address, bot.list_address, *bot.hosts)
    # Either way they get the same answer, so that nobody can learn who else plays here.
    if not is_ours and not find_person(work, address):
        pending = {"name": "linked", "words": address, "episode": None, "person": order.person.id}
        order.tell(work, "link_invitation", pending, to=address, name=order.person.name)
    order.tell(work, "link_sent", address=address)


@player_command("linked", topic=None)
def finish_link(work: Work, order: PlayerOrder) -> None:
    """Nobody types this. It is what the second address confirms."""
    if not find_person(work, order.words):
        work.add(Alias(address=order.words, person=order.person))
        order.tell(work, "linked", address=order.words)
