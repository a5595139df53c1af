"""The tables. A change here needs a migration."""

from bot.store.models.audience import Member, MemberState, Post, PostKind, PostText
from bot.store.models.bank import BankRow, Precedent, Reservation
from bot.store.models.base import Base, UtcTime
from bot.store.models.corrections import Correction
from bot.store.models.episodes import (
    RENDER_FAILED,
    UNDER_WAY,
    DeferredMail,
    Entrant,
    Episode,
    EventRow,
    LogRow,
    PausedFor,
    Phase,
    Purpose,
    RulingRow,
    SeatRow,
    SeatState,
    StepRow,
    Timer,
    Turn,
)
from bot.store.models.mail import QUEUED, TOKEN_LIFE, InboxRow, OutboxRow, Proof, Token, Urgency
from bot.store.models.memos import Memo, MemoKey
from bot.store.models.people import Alias, CareerRow, LeagueRow, Person
from bot.store.models.seasons import SeasonRow, SeasonScore

__all__ = [
    "QUEUED",
    "RENDER_FAILED",
    "TOKEN_LIFE",
    "UNDER_WAY",
    "Alias",
    "BankRow",
    "Base",
    "CareerRow",
    "Correction",
    "DeferredMail",
    "Entrant",
    "Episode",
    "EventRow",
    "InboxRow",
    "LeagueRow",
    "LogRow",
    "Member",
    "MemberState",
    "Memo",
    "MemoKey",
    "OutboxRow",
    "PausedFor",
    "Person",
    "Phase",
    "Post",
    "PostKind",
    "PostText",
    "Precedent",
    "Proof",
    "Purpose",
    "Reservation",
    "RulingRow",
    "SeasonRow",
    "SeasonScore",
    "SeatRow",
    "SeatState",
    "StepRow",
    "Timer",
    "Token",
    "Turn",
    "Urgency",
    "UtcTime",
]  # fmt: skip
