"""High Survivor as a show of its own."""

from typing import Self

from pydantic import model_validator

from rules.api import Purse, Script, Table
from rules.api.casino import SurvivorRules, TableSettings, high_survivor, table_show


class SurvivorSettings(SurvivorRules, TableSettings):
    @model_validator(mode="after")
    def _the_ante_can_be_paid(self) -> Self:
        self.check_can_stake(self.ante)
        return self


def play_deals(table: Table, purse: Purse, settings: SurvivorSettings) -> Script[None]:
    return high_survivor(table, purse, table.seats, settings, settings.deals, "deal")


HIGH_SURVIVOR = table_show("high-survivor", "High Survivor", SurvivorSettings, play_deals)
