"""A player's commands to leave an episode, our mail or our records."""

from bot.commands.command import Confirmed, player_command
from bot.commands.order import PlayerOrder
from bot.commands.player import leaving
from bot.commands.player.joining import THE_LIST
from bot.joining.own_word import active_member
from bot.mail.notes_to_self import leave_note
from bot.mail.outbox import post
from bot.store.models import UNDER_WAY
from bot.store.work import Work

_WITHDRAWING = (
    "[i] withdraw <alone>",
    "[i] withdraw [me] from <text>",
    "[<im>] (drop | dropping | pull | pulling) out [of <this_game>] <marks> {or_answer}",
)


@player_command("withdraw", *_WITHDRAWING, confirmed=Confirmed.ALWAYS)
def withdraw(work: Work, order: PlayerOrder) -> None:
    only = order.episode if order.episode and order.episode.phase in UNDER_WAY else None
    if stakes := leaving.at_stake(work, order.person, only):
        order.confirm("withdraw", stakes=stakes)
        leaving.withdraw(work, order.person, only)
        order.tell(work, "withdrawn", stakes=stakes)
        return
    if order.proved:
        leaving.drop_entries(work, order.person, only)
    order.tell(work, "nothing_to_leave")


_OUR_MAIL = "[all] [the | these | your | any] [more] (mail | mails | email | emails | posts)"
_UNSUBSCRIBING = (
    f"unsubscribe [me] [from ({THE_LIST} | {_OUR_MAIL} | this | everything)] <thanks>",
    f"(take me off | remove me from | leave) {THE_LIST} <thanks>",
    "(remove me | take me off | opt [me] out | unsub) <alone>",
    f"stop (sending [me] {_OUR_MAIL} | (mailing | emailing | writing to) me) <thanks>",
    f"""(no more | [i] (do not | "don't" | dont) want) {_OUR_MAIL} [anymore] !"?" <thanks>""",
)


@player_command("unsubscribe", *_UNSUBSCRIBING, confirmed=Confirmed.ALWAYS)
def unsubscribe(work: Work, order: PlayerOrder) -> None:
    """A direct member who has nothing to lose by it leaves in one step."""
    stakes = leaving.at_stake(work, order.person)
    if stakes or not (order.proved and active_member(work, order.person)):
        order.confirm("unsubscribe", stakes=stakes, has_list=bool(work.config.bot.list_address))
    leaving.unsubscribe(work, order.person)
    leave_note(work, "unsubscribed", order.person)
    order.tell(work, "unsubscribed", has_list=bool(work.config.bot.list_address))


@player_command("forget", "forget me <alone>", confirmed=Confirmed.ALWAYS)
def forget(work: Work, order: PlayerOrder) -> None:
    order.confirm("forget", stakes=leaving.at_stake(work, order.person))
    address = order.person.address
    post(work, address, "farewell", leaving.forget(work, order.person))
