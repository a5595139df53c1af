"""Free-text questions that keep to one theme for a round."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.events import Event
from rules.engine.questions import Need, Question
from rules.engine.script import Script, draw
from rules.engine.table import Table


@dataclass(frozen=True)
class ThemeAnnounced(Event):
    theme: str


class Themes:
    """An episode's themes. Each round opens a new one and draws on it to the end."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._used: list[str] = []
        self._round = ""

    def open(
        self, count: int, expect: int, named: str | None = None, round: str = ""
    ) -> Script[Sequence[Question]]:
        self._round = round
        questions = yield from draw(Need("text", count, named, tuple(self._used), expect, round))
        self._used.append(questions[0].theme)
        if questions[0].theme:
            self._table.tell(ThemeAnnounced(questions[0].theme))
        return questions

    def more(self, count: int) -> Script[Sequence[Question]]:
        return (yield from draw(Need("text", count, self._used[-1], round=self._round)))
