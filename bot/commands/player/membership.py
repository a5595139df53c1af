"""A player's commands to leave an episode, our mail or our records, and to come back."""

from bot.commands.command import Confirmed, player_command
from bot.commands.order import PlayerOrder
from bot.commands.player import leaving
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


@player_command("unsubscribe", "unsubscribe <thanks>", confirmed=Confirmed.ALWAYS)
def unsubscribe(work: Work, order: PlayerOrder) -> None:
    order.confirm("unsubscribe", stakes=leaving.at_stake(work, order.person))
    leaving.unsubscribe(work, order.person)
    leave_note(work, "unsubscribed", order.person)
    order.tell(work, "unsubscribed")


@player_command("subscribe", "(subscribe | resubscribe) <alone>", topic=None)
def subscribe(work: Work, order: PlayerOrder) -> None:
    order.confirm("subscribe")
    if not order.person.subscribed:
        leave_note(work, "subscribed", order.person)
    order.person.subscribed = True
    order.tell(work, "subscribed")


@player_command("forget", "forget me <alone>", confirmed=Confirmed.ALWAYS)
def forget(work: Work, order: PlayerOrder) -> None:
    order.confirm("forget", stakes=leaving.at_stake(work, order.person))
    address = order.person.address
    post(work, address, "farewell", leaving.forget(work, order.person))
