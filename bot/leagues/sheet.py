"""What a league's sheet says, row by row, before it is compared with the league."""

from dataclasses import dataclass, field

from bot.sheets.faults import BadRow, Fault
from bot.sheets.grid import Place
from rules.engine.codec import Json

OF_A_CAREER = ("winnings", "wins", "played", "streak", "wait", "since_retirement")


@dataclass
class SheetLine:
    place: Place
    table: int
    name: str = ""
    address: str = ""
    show: str = ""
    """Empty if only the host can say."""
    figures: dict[str, int] = field(default_factory=dict)
    assumed: dict[str, int] = field(default_factory=dict)
    """These hold unless another row states them: a blank wait is none."""
    of_the_show: dict[str, int] = field(default_factory=dict)
    fault: BadRow | None = None

    @property
    def crowns(self) -> bool:
        return bool((self.assumed | self.figures).get("streak"))


@dataclass
class LeagueSheet:
    name: str
    lines: list[SheetLine] = field(default_factory=list)
    roster: list[SheetLine] = field(default_factory=list)
    """From tables of names and addresses alone."""
    notes: list[Json] = field(default_factory=list)
    spellings: dict[str, int] = field(default_factory=dict)
    """The amounts that were typed in a way that the host should check."""

    def note(self, reason: str, **details: object) -> None:
        self.notes.append(Fault(reason, **details).facts)
