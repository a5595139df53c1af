"""What the gap's mail shows of the play that was lost: episodes it names, questions it quotes."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from sqlalchemy import func, select

from bot.reading.body.lines import words_in
from bot.reading.parsed import ParsedMail
from bot.referee import lifecycle
from bot.referee.episodes import EXHIBITION
from bot.shows import SHOWS
from bot.store.models import BankRow, Episode
from bot.store.work import Work

_MOST_EPISODES = 10
"""Of each show. More would turn most banks right round, and anyone can forge a subject."""


class Traces:
    def __init__(self, work: Work) -> None:
        self._work = work
        self.opened = Counter[str]()
        """By show, how often a host said "open"."""
        self.quoted: dict[str, None] = {}
        """Questions' ids, oldest first."""
        self._numbers: defaultdict[str, set[int]] = defaultdict(set)
        self._by_opening = defaultdict[tuple[str, ...], list[tuple[str, list[str]]]](list)
        for id_, question in work.db.execute(select(BankRow.fingerprint, BankRow.question)):
            words = words_in(next(iter(question.get("clues", ())), question["text"]))
            self._by_opening[tuple(words[:2])].append((id_, words))

    def look_in(self, mail: ParsedMail) -> None:
        for name, show in SHOWS.items():
            billing = rf"{re.escape(show.title)}(?:{EXHIBITION})? #(\d{{1,9}})"
            found = re.findall(billing, mail.headers.subject)
            self._numbers[name].update(map(int, found))
        self._find_questions(words_in(mail.body.text))

    def _find_questions(self, words: list[str]) -> None:
        for at, pair in enumerate(pairwise(words)):
            for id_, wanted in self._by_opening.get(pair, ()):
                if words[at : at + len(wanted)] == wanted:
                    self.quoted[id_] = None

    def lost_episodes(self) -> list[str]:
        """A show's name for each that may have opened in the gap."""
        newest = select(Episode.show, func.max(Episode.number)).group_by(Episode.show)
        known = dict(self._work.db.execute(newest).all())
        named = {s: sum(n > known.get(s, 0) for n in found) for s, found in self._numbers.items()}
        counts = self.opened | Counter(named) | Counter(lifecycle.schedule(self._work).keys())
        return [show for show in SHOWS for _ in range(min(counts[show], _MOST_EPISODES))]
