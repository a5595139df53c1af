"""The measures that need no root: the table of commands, and the goals for single commands."""

import gc
from contextlib import ExitStack
from dataclasses import astuple
from functools import cached_property

from sqlalchemy import select

from bot.config import load_config
from bot.store.models import Episode
from bot.store.work import Store
from tests.bench.commands.by_mail import rehearsal
from tests.bench.commands.by_shell import Shell, run
from tests.bench.commands.mail_cases import mail_cases, marked_quiz_cases, open_quiz_cases
from tests.bench.commands.quiz_stages import answered, marked
from tests.bench.commands.shell_cases import JUDGE, READ, STATUS, import_cases, shell_cases
from tests.bench.commands.stage import SMALL, Size, copy_of, in_play, kept, write_config
from tests.bench.largest_mail import peak_megabytes
from tests.bench.quiz import quiz_rows
from tests.bench.reading import reading_pairs
from tests.bench.report import Pair, Row, or_failed, say
from tests.support.command import BUZZPOST
from tests.support.green_room import CONFIG

_MOST_MEGABYTES = 250
_SITE = Shell("site site")


class Measures:
    def __init__(self, folder, servers, options):
        self.folder, self.servers, self.options = folder, servers, options
        self.sizes = SMALL, Size(*options.large)

    @cached_property
    def small(self):
        return self._stage(self.sizes[0], in_play, self.sizes[0])

    @cached_property
    def large(self):
        return self._stage(self.sizes[1], in_play, self.sizes[1])

    def _stage(self, size, build, given):
        folder = (self.options.keep or self.folder) / "-".join(map(str, astuple(size)))
        return kept(folder / build.__name__, build, given)

    def mail(self):
        yield from self._by_mail((self.small, self.large), mail_cases())

    def quiz_mail(self):
        stages = self.small, self.large
        for build, cases in (answered, open_quiz_cases), (marked, marked_quiz_cases):
            stages = [self._stage(each.size, build, each) for each in stages]
            yield from self._by_mail(stages, cases())

    def _by_mail(self, stages, cases):
        with ExitStack() as stack:
            stores = [stack.enter_context(Store.open(load_config(s.config))) for s in stages]

            def time(steps, command):
                samples = [], []
                for _ in range(1 + self.options.runs):
                    for stage, store, times in zip(stages, stores, samples, strict=True):
                        gc.collect()
                        gc.freeze()  # as the daemon does
                        with rehearsal(stage, store) as desk:
                            times.append(desk.time(steps, command))
                return [times[1:] or times for times in samples]  # the first warms up

            yield from self._pairs(time, cases)

    def shell(self):
        def time(small, large):
            return [self._run(self.small, small)], [self._run(self.large, large)]

        small, large = (shell_cases(size, self.servers) for size in self.sizes)
        yield from self._pairs(time, ((title, small[title], large[title]) for title in small))

    def imports(self):
        def time(*makers):
            return [[self._run(self.small, [make()])] for make in makers]

        small, large = (dict(import_cases(size)) for size in self.sizes)
        yield from self._pairs(time, ((title, small[title], large[title]) for title in small))

    def release(self):
        """Each has an empty database of its own."""
        if not self.options.release.exists():
            return say(f"There is no {self.options.release}, so nothing is timed beside it.")
        programs = {"Buzzpost": BUZZPOST, "0.1.0": self.options.release.absolute()}
        for name in programs:
            (self.folder / name).mkdir()
            (self.folder / name / "buzzpost.toml").write_text(CONFIG)
        for title, shell, goal in (
            ("read", READ, 3),
            ("judge", JUDGE, 3),
            ("host status", STATUS, 2),
        ):
            times = {name: [] for name in programs}
            for _ in range(1 + self.options.runs):
                for name, program in programs.items():
                    times[name].append(run(shell, self.folder / name, program).seconds)
            warm = {name: each[1:] for name, each in times.items()}
            yield Row(f"`{title}`", "s", warm, {"0.1.0": 1 / goal})

    def site(self):
        first = self._run(self.large, [_SITE]).seconds
        folder = self.folder / "copy"
        with Store.open(load_config(folder / "buzzpost.toml")) as store:
            store.transact(_rename_a_player)
        times = {"Buzzpost": [run(_SITE, folder).seconds], "The first run": [first]}
        title = f"`site` again, with one episode changed of {self.large.size.episodes}"
        yield Row(title, "s", times, {"The first run": 0.1})

    def largest_mail(self):
        (folder := self.folder / "largest").mkdir()
        peaks = {"Buzzpost": [peak_megabytes(folder)], "Goal": [_MOST_MEGABYTES]}
        yield Row("The daemon's peak with the largest mail", "MB", peaks, {"Goal": 1})

    def quiz(self):
        yield from quiz_rows(*self.options.quiz)

    def reading(self):
        yield from reading_pairs(self.options.runs)

    def _pairs(self, time, cases):
        def pair(title, *case):
            yield Pair(title, *time(*case))

        for title, *case in cases:
            if any(words in title for words in self.options.only):
                yield from or_failed(title, pair(title, *case))

    def _run(self, stage, steps):
        folder, mail = copy_of(stage, self.folder / "copy"), self.servers.mail
        write_config(folder, mail.imap_port, mail.smtp_port)
        (folder / "password").write_text(mail.PASSWORD)
        return [run(step, folder) for step in steps][-1]


def _rename_a_player(work):
    """They have played in no other episode."""
    work.db.scalar(select(Episode).order_by(Episode.id).limit(1)).seats[0].person.name = "Renamed"
