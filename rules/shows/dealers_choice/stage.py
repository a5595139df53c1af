"""What every part of an episode shares."""

from dataclasses import dataclass

from rules.api import Event, Purse, Script, Table
from rules.shows.dealers_choice.settings import DealersChoiceSettings


@dataclass(frozen=True)
class SegmentOpened(Event):
    segment: str
    """The template macro `title_<segment>` names it, and is given `number`."""
    number: int


class DealersChoiceStage:
    def __init__(self, table: Table, settings: DealersChoiceSettings) -> None:
        self.table = table
        self.settings = settings
        self.purse = Purse(table, settings.starting_chips)
        # Revision 1 gave out the quiz by seat, and played all of Triple Play's hands at once.
        self.draws_blind = table.revision >= 2
        self.plays_in_turn = table.revision >= 2 and not table.express

    def segment(self, name: str, script: Script[None], number: int = 0) -> Script[None]:
        """Announce a quiz or game, play it, and give the scores."""
        self.table.tell(SegmentOpened(name, number))
        yield from script
        self.purse.tally(name, number)
