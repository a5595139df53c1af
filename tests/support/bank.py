"""Fills the bank without an import's checks."""

from bot.questions.editing import delete_row
from bot.questions.pack_rows import copy_starter_pack
from bot.questions.rows import columns_of
from bot.store.models import BankRow


def add_question(work, question):
    work.db.add(BankRow(**columns_of(question), starter=False))


def without_the_pack(work, *kinds):
    copy_starter_pack(work)
    for row in work.db.query(BankRow).filter(BankRow.starter, BankRow.kind.in_(kinds)):
        delete_row(work, row)
