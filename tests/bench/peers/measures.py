"""The measures. Each gives its contenders their turns in rotation, so that drift hits all alike."""

import os
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from itertools import count
from random import Random

from tests.bench.peers.contenders import Buzzpost, Floor, Mailman
from tests.bench.peers.processes import Spoiled
from tests.bench.peers.replies import replies_to
from tests.bench.peers.seasons import SOLO_PLAYER, mixes_for_episodes, mixes_for_replies
from tests.bench.peers.timing import drain, time_one
from tests.bench.report import Row, say

FAST_POLL = 0.01
"""In seconds. Dovecot holds a push back for half of one, which would hide a move's own time."""
_SOLO_WARM_UP = 5  # moves


def sizes_needed(options):
    """By measure, the seasons that it plays in."""
    return {
        "latency": [mixes_for_replies(options.samples)],
        "backlog": [mixes_for_replies(options.backlog)],
        "growth": [mixes_for_replies(replies) for replies in options.growth],
        "full-database": [0, mixes_for_episodes(options.episodes)],
    }


class Measures:
    def __init__(self, post, route, options):
        self.post, self.route, self.options = post, route, options
        self.rng, self._profiles = Random(1), defaultdict(lambda: count(1))

    def latency(self, season):
        entrants = {"Buzzpost": lambda: self._buzzpost(season, "latency")}
        entrants |= {"Floor": lambda: Floor(self.post), "Mailman": self._mailman}
        times = self._one_by_one(entrants, season, self.options.samples)
        yield Row("From a reply to its receipt", "ms", times, {"Floor": 1.15, "Mailman": 0.5})

    def backlog(self, season):
        """Mailman takes long to start, and keeps nothing of an `echo`, so one serves throughout."""
        size, drains = self.options.backlog, defaultdict(list)
        fresh = {"Buzzpost": lambda: self._buzzpost(season, "backlog", judged=True)}
        fresh |= {"Floor": lambda: Floor(self.post)}
        with self._warm({"Mailman": self._mailman}, season) as lasting:
            for _ in range(self.options.repeats):
                with self._warm(fresh, season) as contenders:
                    for name, contender in (contenders | lasting).items():
                        drains[name].append(_drain(contender, season.replies[:size]))
        seconds = {name: [each.seconds for each in drains[name]] for name in drains}
        memory = {name: [each.megabytes for each in drains[name]] for name in drains}
        yield Row(f"A backlog of {size:,} replies", "s", seconds, {"Floor": 2, "Mailman": 0.5})
        worked = {name: [each.processor_seconds for each in drains[name]] for name in drains}
        yield Row("Its processor time", "s", worked, {"Mailman": 0.3})
        yield Row("Memory (PSS) after it, with the thesaurus", "MB", memory, {"Mailman": 1 / 8})

    def growth(self, *seasons):
        small, large = self.options.growth
        names, seconds = (f"{small:,} replies", "Buzzpost"), defaultdict(list)
        for _ in range(self.options.growth_repeats):
            for name, size, season in zip(names, (small, large), seasons, strict=True):
                with self._buzzpost(season, f"growth-{size}").running() as buzzpost:
                    _warm_up(buzzpost, season)
                    seconds[name].append(_drain(buzzpost, season.replies[:size]).seconds)
        yield Row(f"A backlog of {large:,}", "s", seconds, {names[0]: 1.1 * large / small})

    def full_database(self, empty, full):
        """Both play the same episode, with the same deals and moves."""
        options, times = self.options, defaultdict(list)
        daemons = {
            "Buzzpost": self._buzzpost(full, "full-database", FAST_POLL),
            "One episode": self._buzzpost(empty, "empty-database", FAST_POLL),
        }
        daemons["Buzzpost"].database.add_old_mail(options.mails, full.warm_up + full.replies)
        os.sync()
        with ExitStack() as running:
            games = {}
            for name, buzzpost in daemons.items():
                games[name] = self._play_solo(running.enter_context(buzzpost.running()), empty)
            for _ in range(options.moves):
                for name, game in games.items():
                    times[name].append(next(game))
        title = f"One move, with {options.episodes:,} episodes open and {options.mails:,} mails"
        yield Row(title, "ms", times, {"One episode": 1.2})

    def _play_solo(self, buzzpost, season):
        """Yields the milliseconds that each move takes."""
        moves, mails = Random(1), season.solo_question
        for played in count():
            if played == _SOLO_WARM_UP:
                buzzpost.warmed_up()
            if not (turns := buzzpost.database.open_turns([SOLO_PLAYER])):
                raise Spoiled(f"The episode ended after {played} moves. Lower --moves.")
            (reply,) = replies_to(mails, turns, moves)
            seconds = time_one(buzzpost, reply, self.rng)
            mails = buzzpost.mails
            if played >= _SOLO_WARM_UP:
                yield 1000 * seconds

    def _one_by_one(self, entrants, season, samples):
        times = defaultdict(list)
        with self._warm(entrants, season) as contenders:
            for reply in season.replies[:samples]:
                for name, contender in contenders.items():
                    times[name].append(1000 * time_one(contender, reply, self.rng))
        return times

    @contextmanager
    def _warm(self, entrants, season):
        """Starts those that the options include."""
        with ExitStack() as running:
            contenders = {}
            for name, make in entrants.items():
                if name == "Buzzpost" or name.lower() in self.options.against:
                    contenders[name] = running.enter_context(make().running())
                    _warm_up(contenders[name], season)
            yield contenders

    def _buzzpost(self, season, label, poll=None, judged=False):
        return Buzzpost(self.post, season.file, poll, self._profile(label), judged)

    def _mailman(self):
        return Mailman(self.post, self.route)

    def _profile(self, label):
        folder = self.options.profile
        return folder and folder.resolve() / f"{label}-{next(self._profiles[label])}.prof"


def _warm_up(contender, season):
    drain(contender, season.warm_up)
    contender.warmed_up()


def _drain(contender, replies):
    drained = drain(contender, replies)
    each = 1000 * drained.processor_seconds / len(replies)
    say(
        f"  {contender.name}: {len(replies):,} in {drained.seconds:.2f} s, "
        f"with {each:.1f} ms of its own processor time for each"
    )
    return drained
