"""The report on `questions fetch`: what it added, and what the bank can now carry."""

from sqlalchemy import func, select

from bot.commands.host.questions import bank
from bot.commands.order import Order, answer
from bot.questions.fetching.fetch import Haul
from bot.questions.importing.open_trivia_db import CREDIT
from bot.questions.rows import FREE, OWN
from bot.store.models import BankRow
from bot.store.work import Work
from rules.engine.codec import Json
from rules.shows.big_risk.categories import STATEMENTS


def fetch_report(work: Work, haul: Haul, typed: bool, stopped: bool) -> list[Json]:
    told = answer(
        "fetched",
        added=haul.added.most_common(),
        known=haul.known,
        unusable=haul.unusable,
        ran_dry=haul.ran_dry,
        stopped=stopped,
        credit=CREDIT,
    )
    if stopped or not haul.added:
        return [told]
    advice = answer("fetch_advice", typed=typed, categories=_categories(work), size=STATEMENTS)
    return [told, bank.run(work, Order()), advice]


def _categories(work: Work) -> int:
    """How many of The Big Risk's the host's unused statements make, each on one theme."""
    unused = select(func.count()).where(OWN, FREE, BankRow.last_drawn == 0, BankRow.theme != "")
    by_theme = unused.where(BankRow.kind == "true_false").group_by(BankRow.theme)
    return sum(count // STATEMENTS for count in work.db.scalars(by_theme))
