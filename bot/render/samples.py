"""Sample mail from simulated play, to try templates on and to look at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from bot.referee.episodes import episode_facts
from bot.referee.turn_moves import asks_as_facts
from bot.render.layout import Letter, lay_out
from bot.render.rounds import round_after
from bot.render.voice import Voice
from bot.simulate.rehearsal.moves import choose_moves
from bot.simulate.rehearsal.playout import Playout
from bot.store.models import Episode
from rules.engine.asks import Asks, Guess, Quiz
from rules.engine.codec import Json, dump, dump_asks
from rules.engine.events import Told
from rules.engine.log import Pace
from rules.engine.script import Step
from rules.engine.show import Show

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou")
ADDRESS, TAG = "buzzpost+abcdefgh2345@example.org", "[ref abcdefgh2345]"
_DEADLINE = "2030-01-04T18:00:00+00:00"


@dataclass(frozen=True)
class Sample:
    template: str
    voice: Voice
    facts: dict[str, Json]
    asks: Asks | None = None

    @property
    def kind(self) -> str:
        """Its template, and for a turn, what is asked."""
        if self.template != "turn":
            return self.template
        asked = [ask.kind if isinstance(ask, Quiz) else n for n, ask in (self.asks or {}).items()]
        return "-".join(["turn", *dict.fromkeys(asked or ["over"])])

    def letter(self, own: Path | None = None) -> Letter:
        return lay_out(replace(self.voice, own=own), self.template, self.facts)


def samples(
    show: Show, seed: int = 0, names: Sequence[str] = NAMES, pace: Pace = "written"
) -> Iterator[Sample]:
    """The mails of one episode, and one of each kind that surrounds it."""
    episode = _Episode(show, seed, names, pace)
    is_open = show.casting(show.settings()).is_open
    yield from () if is_open else episode.before()
    for step in episode.playout.steps():
        for seat in step.asks:
            yield episode.turn(seat, step)
        if step.anyone:
            yield episode.open_call(step)
        yield episode.receipt(step)
    if is_open:
        yield episode.open_result()
    for seat in episode.told_through or episode.playout.game.table.seats[:3]:
        yield episode.turn(seat, None)
    yield from () if is_open else episode.round_posts()
    yield from episode.aside()


class _Episode:
    def __init__(self, show: Show, seed: int, names: Sequence[str], pace: Pace) -> None:
        self.show, self.rng = show, Random(seed)
        self.playout = Playout(show, Random(seed), pace=pace)
        self._cast = names
        self.told_through: dict[int, int] = {}

    @property
    def names(self) -> dict[str, str]:
        names, seats = self._cast, max(self.show.most_seats, len(self.playout.game.table.seats), 1)
        return {str(n + 1): names[n % len(names)] for n in range(seats)}

    def open_call(self, step: Step) -> Sample:
        facts = {"asks": asks_as_facts(step.anyone, {}), "commitment": "5e" * 32}
        return self._sample("open_call", facts, asks=step.anyone)

    def open_result(self) -> Sample:
        news = [_as_news(told) for told in self.playout.game.told[1:] if told.audience is None]
        return self._sample("open_result", {"news": news}, "over")

    def before(self) -> Iterator[Sample]:
        [ask] = dump_asks({"entry": Guess("How many keys has a piano?")})
        common = {"ask": ask, "commitment": "5e" * 32}
        call = {"again": False, "beside": None, "champion": None, "jackpot": 0, "places": 3}
        yield self._sample("announcement", common | call, "qualifying")
        entry = {"occasion": "taken", "problems": [], "entry": 90}
        yield self._sample("entry", common | entry, "qualifying")
        yield self._sample("starting", common)
        nobody = {"bids": [4, 4], "bid": None, "seat": None}
        result = {"kind": "auction_closed", "fields": nobody}
        yield self._sample("not_seated", {"result": result, "entry": 4})

    def turn(self, seat: int, step: Step | None) -> Sample:
        game = self.playout.game
        news = game.told[self.told_through.get(seat, 0) :]
        self.told_through[seat] = len(game.told)
        asks = step.asks[seat] if step else {}
        facts = {
            "occasion": "news",
            "receipt": None,
            "news": [_as_news(told) for told in news if _is_for(seat, told)],
            "board": [event.as_json() for event in game.board] if step else [],
            "asks": asks_as_facts(asks, {}),
            "result": game.outcome and dump(game.outcome) | {"wait": 0, "returns": False},
        }
        return self._sample("turn", facts, "playing" if step else "over", seat, asks)

    def receipt(self, step: Step) -> Sample:
        """A receipt for a reply that makes only the first of the moves wanted."""
        seat, asks = next(iter(step.asks.items()), (1, step.anyone))
        moves = dict(list(choose_moves(asks, self.playout.game.questions, self.rng).items())[:1])
        receipt = {"asks": asks_as_facts(asks, moves), "problems": [], "understood": True}
        return self._sample("receipt", {"receipt": receipt}, "playing", seat, asks)

    def round_posts(self) -> Iterator[Sample]:
        """At the seating, at the end, and after a round, as a member gets it with a home game."""
        game = self.playout.game
        assert game.outcome, "the episode has been played"
        public = [told for told in game.told if told.audience is None and told.event.headline]
        story: Json = {
            "episode": self._episode_facts("playing"),
            "url": None,
            "result": None,
            "lead": None,
            "news": [_as_news(told) for told in public[:3]],
            "asked": 5,
            "got_right": {1: 3},
            "scores": {"unit": self.show.unit, "by_seat": dict.fromkeys(game.table.seats, 10)},
            "board": [],
        } | dict.fromkeys(("answers_left_out", "board_left_out", "news_left_out"), False)
        common: Json = {"next": None, "next_opens": [], "corrects": False, "home_game": None}
        seated = story | {"news": [], "asked": 0, "scores": None}
        yield self._sample(
            "round", common | {"occasion": "seated", "ended": [], "stories": [seated]}
        )
        common["ended"] = ["Round 1"]
        over = story | {
            "episode": self._episode_facts("over"),
            "result": game.outcome,
            "scores": None,
        }
        yield self._sample("round", common | {"occasion": "over", "stories": [over]}, "over")
        asks = {"q1": Quiz("Who wrote Emma?"), "q2": Quiz("Which is a fish?", ("Cod", "Cow"))}
        home = {"show": "quiz", "title": "Round 1: home game", "number": -1, "home_game": True}
        facts = {
            "occasion": "round",
            "stories": [story],
            "home_game": {"asks": asks_as_facts(asks, {}), "episode": story["episode"] | home},
            "as_member": {"of": "Buzzpost", "watcher": False},
        }
        yield self._sample("round", common | facts)

    def aside(self) -> Iterator[Sample]:
        question = {"text": "Who wrote Emma?", "answer": "Jane Austen", "options": [], "also": []}
        item = {"seat": 1, "given": "Austin", "right": True, "sure": False, "why": "precedent"}
        to_review = [item | {"counts": True, "question": question | {"judging": "person"}}]
        yield self._sample("ruling", {"docket": to_review, "reminder": False})
        answers = [
            {"kind": kind, "fields": {"episode": self._episode_facts("playing")}}
            for kind in ("desk_confirm_cancel", "desk_confirm_by_mail")
        ]
        yield self._sample("desk", {"answers": answers, "welcome": False})
        yield self._sample("notice", {"kind": "keeps_missing", "fields": {"seat": 1, "misses": 3}})
        renaming = {"command": "name", "name": self.names["1"]}
        yield self._sample("personal", {"kind": "confirm", "fields": renaming})
        yield self._sample("word", {"kind": "away", "fields": {"seat": 1, "until": _DEADLINE}})
        yield self._sample("help", {"open": []})
        yield self._sample("too_large", {"size": 31_000_000, "limit": 25_000_000})
        yield self._sample("farewell", {})

    def _sample(
        self,
        template: str,
        facts: dict[str, Json],
        phase: str = "playing",
        seat: int | None = None,
        asks: Asks | None = None,
    ) -> Sample:
        step = self.playout.round_trips + 1
        reply_to = ADDRESS, f"Re: {self.show.title} #1 {TAG}"
        voice = Voice(self.show.name, self.names, seat, seed=step, reply_to=reply_to)
        game = self.playout.game
        so_far = [*game.board, *(told.event for told in game.told)]
        common = {
            "episode": self._episode_facts(phase),
            "deadline": _DEADLINE,
            "bot_name": "Buzzpost",
            "reply_address": ADDRESS,
            "earlier": 0,
            "step": step,
            "round": round_after(voice, so_far, step),
            "held": False,
            "waiting_for": [],
        }
        return Sample(template, voice, dump(common | facts), asks)

    def _episode_facts(self, phase: str) -> Json:
        show, opening = self.show, dump(self.playout.log[0])
        episode = Episode(show=show.name, title=show.title, number=1, phase=phase, opening=opening)
        return episode_facts(episode) | {"names": self.names}


def _as_news(told: Told) -> Json:
    return told.event.as_json() | ({"public": True} if told.audience is None else {})


def _is_for(seat: int, told: Told) -> bool:
    return told.audience is None or seat in told.audience
