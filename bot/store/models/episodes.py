"""An episode: its seats, its log, its steps and its deadlines."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, ClassVar, Final, Literal

from sqlalchemy import ForeignKey, Index, UniqueConstraint, false, func, select, true
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import Mapped, MappedSQLExpression, column_property, mapped_column, relationship

from bot.store.models.base import Base
from bot.store.models.people import Person

if TYPE_CHECKING:
    from bot.store.models.mail import Token

Phase = Literal["qualifying", "playing", "over", "final", "cancelled"]
UNDER_WAY = ("qualifying", "playing", "over")
PausedFor = Literal["host", "fault", "diverged", "bank", "undelivered", "unworded"]
RENDER_FAILED: Final = "unworded"
"""The stored name of the pause, and of the notice, for a mail whose template failed."""
Purpose = Literal["qualifying", "reply", "settle", "ruling", "protest", "next"]
SeatState = Literal["playing", "autoplay", "withdrawn"]


class Episode(Base):
    __tablename__ = "episodes"
    __table_args__ = (UniqueConstraint("show", "number"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    show: Mapped[str]
    title: Mapped[str]
    """Kept here, since a show from another package may be uninstalled."""
    number: Mapped[int]
    """Home games count down from -1, so that they take none of the quiz's numbers."""
    parent_id: Mapped[int | None] = mapped_column(ForeignKey("episodes.id"))
    """For an audience game or a home game, the episode whose players may not enter it."""
    phase: Mapped[Phase] = mapped_column(index=True)
    live: Mapped[bool] = mapped_column(default=False)
    """Its times are those under `[live]`."""
    secret: Mapped[str]
    terms: Mapped[str] = mapped_column(default="", server_default="")
    """What its commitment seals beside the secret. Empty if 0.1.0 opened it."""
    random_org: Mapped[dict[str, Any] | None]
    """Its part in the secret, as the record gives it. None if it was not in the config."""
    opening: Mapped[dict[str, Any]]
    """The log's first entry, as far as it is known before seating."""
    outcome: Mapped[dict[str, Any] | None]
    credited: Mapped[dict[str, Any] | None]
    """The texts of its drawn questions that have a credit, by credit, so mail needs no log."""
    paused_at: Mapped[datetime | None]
    paused_for: Mapped[PausedFor | None]
    entries_extended: Mapped[bool] = mapped_column(default=False)
    warned_of_reuse: Mapped[bool] = mapped_column(default=False)
    crowd: Mapped[bool] = mapped_column(default=False, server_default=false())
    """A step of it has been open to anyone, so it may have thousands of seats."""
    seats: Mapped[list["SeatRow"]] = relationship(
        order_by="SeatRow.seat",
        primaryjoin="and_(Episode.id == SeatRow.episode_id, SeatRow.admitted)",
    )
    """Those in the game. In a crowd their numbers may have gaps."""
    timers: Mapped[list["Timer"]] = relationship(
        order_by="Timer.id", back_populates="episode", cascade="all, delete-orphan"
    )
    parent: Mapped["Episode | None"] = relationship(remote_side=[id])

    @property
    def exhibition(self) -> bool:
        """It neither reads nor changes the league."""
        return bool(self.opening.get("exhibition"))

    @hybrid_property
    def is_home_game(self) -> bool:
        return self.number < 0

    @property
    def billing(self) -> str:
        """Its name. A home game's title says which episode and round it is of."""
        return self.title if self.is_home_game else f"{self.title} #{self.number}"


class Entrant(Base):
    __tablename__ = "entrants"
    episode_id: Mapped[int] = mapped_column(ForeignKey("episodes.id"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True)
    entry: Mapped[dict[str, Any]]
    """What counts at the close: a held move, as in `Turn.moves`."""
    proposal: Mapped[dict[str, Any] | None]
    """One that waits for their yes. With no sure entry, `entry` is the same."""
    alternate: Mapped[int | None]
    """Their place in line for a seat that falls free."""
    person: Mapped[Person] = relationship(lazy="joined")


class SeatRow(Base):
    __tablename__ = "seats"
    __table_args__ = (Index(None, "episode_id", "person_id"),)
    episode_id: Mapped[int] = mapped_column(ForeignKey("episodes.id"), primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), index=True)
    told_through: Mapped[int] = mapped_column(default=0)
    """The id of the last event that this seat's mail has covered."""
    state: Mapped[SeatState] = mapped_column(default="playing")
    """A seat that nobody is playing gets no mail, and nobody waits for it."""
    misses: Mapped[int] = mapped_column(default=0)
    """Deadlines in a row."""
    admitted: Mapped[bool] = mapped_column(default=True, server_default=true())
    """A newcomer is not, until their step is played. Withdrawn before then, they have no part."""
    namesake: Mapped[bool] = mapped_column(default=False, server_default=false())
    """In a crowd: another player had the same name when a step last closed."""
    person: Mapped[Person] = relationship(lazy="joined")


class LogRow(Base):
    __tablename__ = "log"
    id: Mapped[int] = mapped_column(primary_key=True)
    episode_id: Mapped[int] = mapped_column(ForeignKey("episodes.id"), index=True)
    entry: Mapped[dict[str, Any]]


class EventRow(Base):
    __tablename__ = "events"
    __table_args__ = (Index(None, "episode_id", "reader"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    episode_id: Mapped[int] = mapped_column(ForeignKey("episodes.id"), index=True)
    scripted: Mapped[bool]
    """Told by the show's script, so that replay must tell it again."""
    kind: Mapped[str]
    fields: Mapped[dict[str, Any]]
    audience: Mapped[list[Any] | None]
    reader: Mapped[int | None]
    """Its audience, if that is one seat, so that the others need not load it. 0.1.0 set none."""
    headline: Mapped[bool]
    void: Mapped[bool] = mapped_column(default=False)
    """Undone by a retake."""
    holders: Mapped[dict[str, Any] | None]
    """Who had each seat at the time, by id, for the seats that have changed hands since."""
    comments: Mapped[list[Any] | None]
    """The host's, on the questions whose answers it gives."""
    at: Mapped[datetime]


class StepRow(Base):
    __tablename__ = "steps"
    __table_args__ = (UniqueConstraint("episode_id", "number"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    episode_id: Mapped[int] = mapped_column(ForeignKey("episodes.id"))
    number: Mapped[int]
    state: Mapped[Literal["open", "held", "closed", "void"]]
    asked_again: Mapped[bool] = mapped_column(default=False)
    board: Mapped[list[Any]]
    after_event: Mapped[int] = mapped_column(
        default=select(func.coalesce(func.max(EventRow.id), 0)).scalar_subquery()
    )
    """The id of the newest event when it opened, which places its board in the transcript."""
    anyone: Mapped[list[Any] | None]
    """Its asks for anyone without a seat. Even if empty, all its players share one deadline."""
    proposed: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)
    """While held: the log entry that closes it, unless the host rules otherwise."""
    review: Mapped[list[Any] | None] = mapped_column("docket", deferred=True)
    """The different answers put to the host, in the order numbered."""
    episode: Mapped[Episode] = relationship()
    turns: Mapped[list["Turn"]] = relationship(order_by="Turn.seat", back_populates="step")
    tokens: Mapped[list["Token"]] = relationship(back_populates="step")

    @hybrid_property
    def is_current(self) -> bool:
        """Its episode waits for it: for moves, or for a ruling."""
        return (self.state == "open") | (self.state == "held")

    @property
    def has_one_deadline(self) -> bool:
        return self.anyone is not None

    @property
    def takes_newcomers(self) -> bool:
        return self.state == "open" and bool(self.anyone)

    def make_void(self) -> None:
        self.state, self.proposed = "void", None


class Turn(Base):
    """One seat's part in one step."""

    __tablename__ = "turns"
    __table_args__ = (UniqueConstraint("step_id", "seat"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    step_id: Mapped[int] = mapped_column(ForeignKey("steps.id"))
    seat: Mapped[int]
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    """Whose moves it holds. The seat may change hands while the step waits for a ruling."""
    asks: Mapped[list[Any]]
    moves: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """By ask: the move so far, and the arrival of the mail that last changed it."""
    proposals: Mapped[dict[str, Any] | None]
    """Likewise, the moves that wait for the player's yes."""
    complete: Mapped[bool] = mapped_column(default=False)
    step: Mapped[StepRow] = relationship(back_populates="turns")


class RulingRow(Base):
    """An answer in a closed step, and how it was ruled."""

    __tablename__ = "rulings"
    __table_args__ = (Index(None, "episode_id", "number"),)
    id: Mapped[int] = mapped_column(primary_key=True)
    episode_id: Mapped[int] = mapped_column(ForeignKey("episodes.id"))
    step_id: Mapped[int] = mapped_column(ForeignKey("steps.id"), index=True)
    number: Mapped[int | None]
    """What the host calls it. Only an answer that counted, and so was published, has one.

    All who gave the same answer to a question in one step share it.
    """
    seat: Mapped[int]
    name: Mapped[str]
    question: Mapped[dict[str, Any]]
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    person: Mapped[Person] = relationship(lazy="joined")
    given: Mapped[str]
    right: Mapped[bool]
    overruled_by: Mapped[str | None]
    """The address of the host who last reversed it, or "shell"."""
    step: Mapped[StepRow] = relationship()
    players: ClassVar[MappedSQLExpression[int]]
    """How many answers share its number."""

    @property
    def wording(self) -> tuple[str, str]:
        """The question, and the answer in words even if it was given as a letter."""
        options = self.question["options"]
        return self.question["text"], options[ord(self.given) - ord("A")] if options else self.given


_alike = RulingRow.__table__.alias().c
RulingRow.players = column_property(
    select(func.count())
    .where(_alike.episode_id == RulingRow.episode_id, _alike.number == RulingRow.number)
    .correlate(RulingRow)
    .scalar_subquery(),
    deferred=True,
)


class DeferredMail(Base):
    """A mail to one of many players, which is written only when the outbox has room for it."""

    __tablename__ = "deferred_mail"
    id: Mapped[int] = mapped_column(primary_key=True)
    episode_id: Mapped[int] = mapped_column(ForeignKey("episodes.id"))
    seat: Mapped[int]
    occasion: Mapped[str]
    in_full_after: Mapped[int | None]
    own_news: Mapped[dict[str, Any] | None]
    episode: Mapped[Episode] = relationship()


class Timer(Base):
    """A deadline. One that a mail announces starts when SMTP has taken that mail."""

    __tablename__ = "timers"
    id: Mapped[int] = mapped_column(primary_key=True)
    episode_id: Mapped[int] = mapped_column(ForeignKey("episodes.id"), index=True)
    purpose: Mapped[Purpose]
    seat: Mapped[int | None]
    allowed: Mapped[timedelta]
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    remind_at: Mapped[datetime | None] = mapped_column(index=True)
    given_back: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It has been put off for an absence of ours, which happens only once."""
    episode: Mapped[Episode] = relationship(back_populates="timers")
