"""The rounds of an episode that can be planned, and how far it has got through them."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import exists, select

from bot.questions.bank import drawn_by
from bot.questions.reservations import EpisodeKey
from bot.referee.journal import Journal
from bot.referee.numbering import next_number
from bot.shows import SHOWS
from bot.simulate.rehearsal.forecast import Plan
from bot.store.models import Episode, Reservation
from bot.store.work import Work
from rules.engine.codec import Json
from rules.engine.history import standing
from rules.engine.log import Drawn
from rules.engine.questions import QUALIFIER, THEMED, Need, Question, Round
from rules.engine.show import Settings, Show

_WHOLE_GAME = "Game"
_MOST_SPARES = 15


def rounds_of(show: Show, settings: Settings) -> list[Round]:
    qualifier = [QUALIFIER] if show.casting(settings).need else []
    return [*qualifier, *(list(show.rounds(settings)) or _by_kind(show, settings))]


def _by_kind(show: Show, settings: Settings) -> list[Round]:
    """A show that names no rounds has one, with a part for each kind that it is seen to draw."""
    rehearsed = Plan(show, settings, qualifying=False)
    sizes = {n.kind: max(n.count, n.expect) for n in rehearsed.needs() if n.theme is None}
    most = rehearsed.most()
    return [
        Round(_WHOLE_GAME, k, spares=min(most[k], _MOST_SPARES), category=size * (k in THEMED))
        for k, size in sizes.items()
    ]


def round_for(need: Need, rounds: list[Round]) -> Round | None:
    wanted = (need.round or _WHOLE_GAME).lower(), need.kind
    return next((each for each in rounds if (each.name.lower(), each.kind) == wanted), None)


def settings_for(work: Work, show: Show, episode: Episode | None) -> Settings:
    if episode:
        return show.settings.model_validate(episode.opening["settings"])
    return work.config.settings(show)


@dataclass(eq=False)
class Outline:
    """An episode, opened or not, as a list of rounds."""

    work: Work
    key: EpisodeKey

    @property
    def show(self) -> Show:
        return SHOWS[self.key.show]

    @cached_property
    def episode(self) -> Episode | None:
        return self.work.db.scalar(select(Episode).filter_by(**self.key._asdict()))

    @cached_property
    def rounds(self) -> list[Round]:
        return rounds_of(self.show, settings_for(self.work, self.show, self.episode))

    @cached_property
    def next_number(self) -> int:
        return next_number(self.work, self.key.show)

    @property
    def next_instead(self) -> int | None:
        """The next episode's number, unless this one is open or follows a planned one."""
        between = Reservation.episode.between(self.next_number, self.key.number - 1)
        earlier = exists().where(Reservation.show == self.key.show, between, Reservation.chosen)
        return None if self.episode or self.work.db.scalar(select(earlier)) else self.next_number

    @cached_property
    def is_past(self) -> bool:
        """It has been played or cancelled, or its number has been passed over."""
        if self.episode:
            return self.episode.phase not in ("qualifying", "playing")
        return self.key.number < self.next_number

    @cached_property
    def had(self) -> list[Question]:
        return drawn_by(self.work, self.episode) if self.episode else []

    @cached_property
    def draws(self) -> list[tuple[Round | None, tuple[Question, ...]]]:
        """Those of the play that stands, each with its round."""
        if not self.episode or self.episode.phase != "playing":
            return []
        journal = Journal(self.work, self.episode)
        entries = (entry for entry in standing(journal.log) if isinstance(entry, Drawn))
        pairs = zip(journal.game.needs, entries, strict=True)
        return [(round_for(need, self.rounds), entry.questions) for need, entry in pairs]

    @cached_property
    def drawn(self) -> Counter[Round | None]:
        """How many each round has drawn."""
        counts = Counter[Round | None]()
        if self.episode and (self.episode.phase != "qualifying" or self.had):
            counts[QUALIFIER] = 1
        for round, questions in self.draws:
            counts[round] += len(questions)
        return counts

    def is_over(self, round: Round) -> bool:
        """Whether it will draw no more, unless there is a retake or a swap."""
        return self.has_left(round) or (not round.spares and self.drawn[round] >= round.count > 0)

    def has_left(self, round: Round) -> bool:
        """Whether play has moved on. A round that is not sure to be played may come at any time."""
        later = self.rounds[self.rounds.index(round) + 1 :]
        return bool(self.drawn[round]) and any(self.drawn[each] for each in later if each.count)

    @property
    def facts(self) -> Json:
        """As much of `episode_facts` as is known before it opens."""
        return {"show": self.key.show, "title": self.show.title, "number": self.key.number}
