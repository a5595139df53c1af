"""The host's commands over one player's seat."""

import re

from bot.commands.arguments import named_show, person_named, seat_named, the_episode, without_filler
from bot.commands.command import Confirmed, Extent, Who, host_command
from bot.commands.order import Declined, Order, answer
from bot.commands.recusal import is_oneself, keep_out
from bot.reading.moves import read_moves
from bot.referee import seats
from bot.referee.deferred_mail import is_many, write_to_each
from bot.referee.episodes import awaited, latest_step, open_turn, seat_numbers, seat_of, silent
from bot.referee.holding import moves_of
from bot.referee.player_mail import write_to
from bot.referee.turn_moves import asks_as_facts, holding_of, save_holding
from bot.referee.turns import schedule_close
from bot.store.models import Episode, SeatRow
from bot.store.work import Work
from rules.engine.codec import Json

_ABSENT_AFTER = 2  # deadlines missed in a row


def _spare_rivals(work: Work, order: Order, episode: Episode, seat: SeatRow) -> None:
    """A host who is playing may unseat only themselves, or someone who has plainly gone."""
    gone = seat.state == "withdrawn" or seat.misses >= _ABSENT_AFTER
    if not gone and not is_oneself(work, order, seat.person):
        keep_out(work, order, episode)


@host_command("nudge", "players", Who.ANY_HOST, "remind", in_a_reply="[<someone>]")
def nudge(work: Work, order: Order) -> Json:
    """One player, or everyone whom an episode is waiting for."""
    words = re.sub(r"(?i)\b(everyone|everybody|players)\b", " ", order.words)
    if without_filler(words) and not named_show(words)[0]:
        episode, seat = seat_named(work, order, words)
        asked = {seat.seat}
    else:
        episode = the_episode(work, order, words)
        asked = set(seat_numbers(episode))
    step, late = latest_step(work, episode), []
    if step and step.state == "open":
        late = sorted(asked.intersection(silent(step) if step.has_one_deadline else awaited(step)))
    if not late:
        raise Declined("no_nudge" if step and step.takes_newcomers else "nobody_awaited", episode)
    write_to_each(work, episode, late, "nudge")
    if is_many(episode, late):
        return answer("nudged_many", episode, players=len(late))
    return answer("nudged", episode, seats=late)


@host_command("move for", "players", Who.HOST_IF_CHECKED, extent=Extent.WRAPPED_LINE)
def move_for(work: Work, order: Order) -> Json:
    """The move is read as the player's own would be, and they are told. It must be sure."""
    who, colon, text = order.words.partition(":")
    if not colon:
        raise Declined("how_to_move")
    episode, seat = seat_named(work, order, who)
    if not is_oneself(work, order, seat.person):
        keep_out(work, order, episode)
    turn = open_turn(work, episode, seat)
    if turn is None or seat.state == "withdrawn":
        raise Declined("nobody_awaited", episode)
    holding, text = holding_of(turn), text.replace(";", "\n")
    # What only waits for the player's yes is not the host's to build on.
    reading = read_moves(text, holding.asks, moves_of(holding.sure))
    given = asks_as_facts(holding.asks, reading.moves)
    if reading.problems:
        raise Declined(
            "move_refused", episode, seat=seat.seat, problems=reading.problems, asks=turn.asks
        )
    if reading.proposed:
        raise Declined("move_unsure", episode, seat=seat.seat, given=given)
    holding.drop(reading.moves)
    holding.add(reading.moves, (int(work.now.timestamp()), 0))
    save_holding(turn, holding)
    write_to(work, episode, seat, "moved_for")
    schedule_close(work, turn.step, grace=True)
    # What the player sent themselves stays secret, even from the host.
    return answer("moved_for", episode, seat=seat.seat, given=given, complete=turn.complete)


@host_command(
    "replace", "players", Who.HOST_IF_CHECKED, confirmed=Confirmed.ALWAYS, in_a_reply="<someone>"
)
def replace(work: Work, order: Order) -> Json:
    who, *other = re.split(r"(?i)\s(?:with|by)\s", order.words, maxsplit=1)
    episode, seat = seat_named(work, order, who)
    _spare_rivals(work, order, episode, seat)
    if seats.is_out(work, episode, seat):
        raise Declined("seat_is_out", episode, name=seat.person.name)
    if (step := latest_step(work, episode)) and step.state == "held":
        raise Declined("rule_first", episode)
    named = other and not re.search(r"(?i)\balternate\b", other[0])
    person = person_named(work, other[0]) if named else seats.next_alternate(work, episode)
    if person is None:
        raise Declined("no_alternate", episode)
    if seat_of(episode, person.address) or not person.may_play:
        raise Declined("cannot_play", name=person.name)
    if seats.has_seen_ahead(work, episode, person):
        raise Declined("has_seen", episode, name=person.name)
    facts = {"old": seat.person.name, "new": person.name}
    order.confirm("replace", episode, **facts)
    if seat.state != "withdrawn":
        seats.tell_replaced(work, episode, seat)
    seats.hand_over(work, episode, seat, person)
    return answer("replaced", episode, **facts)


@host_command("autoplay", "players", Who.HOST_IF_CHECKED, in_a_reply="<someone>")
def autoplay(work: Work, order: Order) -> Json:
    """Lets a seat play its defaults without being waited for, or with "off" hands it back."""
    words, offs = re.subn(r"(?i)^\W*off\b(?: for\b)?|\boff\W*$", " ", order.words)
    episode, seat = seat_named(work, order, words)
    if seat.state == "withdrawn":
        raise Declined("cannot_play", name=seat.person.name)
    if offs and seat.state != "playing":
        seats.set_state(work, episode, seat, "playing")
        write_to(work, episode, seat, "playing_again")
    elif not offs and seat.state == "playing":
        _spare_rivals(work, order, episode, seat)
        write_to(work, episode, seat, "autoplay")
        seats.set_state(work, episode, seat, "autoplay")
    return answer("autoplay", episode, seat=seat.seat, on=not offs)
