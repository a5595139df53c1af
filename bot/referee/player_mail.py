"""Queues mail to the players of an episode. Each gets only what its reader may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.mail.outbox import post, token_for
from bot.reading.result import Problem
from bot.referee import league
from bot.referee.episodes import FEW, awaited, latest_step, turn_of
from bot.referee.holding import Holding, Upshot, receipt_facts
from bot.referee.journal import as_fact, events_after
from bot.referee.proposals import proposals_in
from bot.referee.timers import find_timer, shared_timer, stated, times
from bot.referee.turn_moves import holding_of
from bot.store.models import Episode, SeatRow, StepRow, Token, Turn
from bot.store.work import Work
from rules.engine.codec import Json

Occasion = Literal[
    "news", "reminder", "status", "help", "no_token", "mixed_tokens", "other_address", "too_late",
    "not_asked", "extended", "paused", "resumed", "nudge", "moved_for", "seated",
    "playing_again", "autoplay", "already_answered", "seen_answer",
]  # fmt: skip


@dataclass
class Receipt:
    """What was understood of one reply. It is sent alone, or at the top of the next mail."""

    seat: SeatRow
    turn: Turn
    answering: str | None
    problems: Sequence[Problem] = ()
    upshot: Upshot = "move"
    sent: bool = False

    def facts(self) -> Json:
        holding = holding_of(self.turn)
        if self.turn.step.state != "open":  # too late for a yes
            holding = Holding(holding.asks, holding.at_the_close())
        return receipt_facts(holding, self.problems, self.upshot)


def send_receipt(work: Work, receipt: Receipt, token: Token) -> None:
    step, address = receipt.turn.step, receipt.seat.person.address
    waiting_for = _waiting_for(step)
    closing = _closing(work, step.episode, waiting_for)
    facts = {"receipt": receipt.facts(), "step": step.number, "held": step.state == "held"}
    facts["proposals"] = proposals_in(facts["receipt"]["asks"])
    facts |= _shared_deadline(work, step)
    post(
        work,
        address,
        "receipt",
        facts | {"waiting_for": waiting_for, "board": step.board, "closing": closing},
        token=token,
        timer=find_timer(step.episode, "reply", receipt.seat.seat),
        answering=receipt.answering,
    )


def _waiting_for(step: StepRow) -> list[int]:
    return [] if step.has_one_deadline else awaited(step)


def _shared_deadline(work: Work, step: StepRow | None) -> dict[str, Json]:
    """It is stated in the facts, since one player's mail must not delay everyone's deadline."""
    if step is None or not step.has_one_deadline:
        return {}
    return {"deadline": stated(work, shared_timer(step.episode)), "one_deadline": True}


def _closing(work: Work, episode: Episode, waiting_for: Sequence[int]) -> Json:
    """When the open step will close: soon after the last move, or when the last clock runs out."""
    clocks = [find_timer(episode, "reply", seat) for seat in waiting_for]
    due = [t.due_at for t in clocks or [find_timer(episode, "settle")] if t and t.due_at]
    settle = int(times(work, episode).settle.total_seconds())
    return {"at": max(due).isoformat() if due else None, "settle": settle}


def write_to(
    work: Work,
    episode: Episode,
    seat: SeatRow,
    occasion: Occasion,
    *,
    in_full_after: int | None = None,
    receipt: Receipt | None = None,
    answering: str | None = None,
    own_news: Json = None,
) -> None:
    """Tell a seat its news, the board, and what is wanted of it now.

    Of the events that it sat out, up to the id `in_full_after`, it hears only the headlines,
    and those about itself. `own_news` goes before them all.
    """
    left_out = seat.state == "withdrawn" or (
        seat.state == "autoplay" and episode.phase == "playing"
    )
    if left_out and not (answering or receipt or occasion == "moved_for"):
        return
    step = latest_step(work, episode)
    is_open = step is not None and step.state == "open"
    turn = turn_of(step, seat) if is_open and occasion != "autoplay" else None
    asks = holding_of(turn).facts() if turn else []
    facts = {
        "occasion": occasion,
        "receipt": receipt and receipt.facts(),
        "news": [*filter(None, [own_news]), *_news(work, episode, seat, in_full_after)],
        "step": step.number if step else 0,
        "board": step.board if step and episode.phase == "playing" else [],
        "asks": asks,
        "proposals": proposals_in(asks),
        "held": step is not None and step.state == "held",
        "waiting_for": _waiting_for(step) if step and is_open else [],
        "result": episode.outcome and _result(work, episode, seat, episode.outcome),
    }
    address = seat.person.address
    post(
        work,
        address,
        "turn",
        facts | _shared_deadline(work, step if is_open else None),
        token=token_for(work, "player", address, episode, step if turn else None),
        timer=find_timer(episode, "reply", seat.seat) if turn else None,
        answering=receipt.answering if receipt else answering,
    )
    if receipt:
        receipt.sent = True


def _result(work: Work, episode: Episode, seat: SeatRow, outcome: Json) -> Json:
    """The reader's wait and title are the league's, which has this result once it is final."""
    career = league.career(work, episode.show, seat.person)
    won = {"winners": outcome["winners"], "winnings": outcome["winnings"]}
    if episode.crowd:
        won = _as_it_concerns(seat.seat, **won)
    return won | {"wait": career.wait, "returns": career.streak > 0}


def _as_it_concerns(seat: int, winners: list[int], winnings: dict[str, int]) -> Json:
    """A crowd's result, cut down to the reader and the first few winners."""
    winners = list(dict.fromkeys([seat] * (seat in winners) + winners[:FEW]))
    named = (str(each) for each in (*winners, seat))
    return {"winners": winners, "winnings": {n: winnings[n] for n in named if n in winnings}}


def _news(work: Work, episode: Episode, seat: SeatRow, in_full_after: int | None) -> list[Json]:
    events = events_after(work, episode, seat.told_through, seat.seat)
    if events:
        seat.told_through = events[-1].id
    recent = seat.told_through if in_full_after is None else in_full_after
    return [
        _with_own_wait(work, episode, seat, as_fact(event))
        | ({"public": True} if event.audience is None else {})
        for event in events
        if (seat.seat in event.audience if event.audience is not None else event.headline)
        or (event.audience is None and (event.id > recent or event.fields.get("seat") == seat.seat))
    ]


def _with_own_wait(work: Work, episode: Episode, seat: SeatRow, event: Json) -> Json:
    """The rules know a seat's wait, and only the league its holder's."""
    fields = event["fields"]
    if fields.get("seat") != seat.seat or not fields.get("wait"):
        return event
    wait = league.wait_on_leaving(work, episode, seat.person, fields["wait"])
    return event | {"fields": fields | {"wait": wait}}
