"""Columns and indexes by which a large bank is searched, counted and drawn from."""

import sqlalchemy as sa
from alembic import op

from bot.questions.keys import lookup_columns
from rules.engine.codec import load
from rules.engine.questions import Question

revision = "0010"
down_revision = "0009"
_REPLACED = sa.text("replaced_by IS NOT NULL")


def upgrade() -> None:
    for name in ("checksum", "words"):
        op.add_column("questions", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    _fill_in()
    op.drop_index("ix_questions_starter_kind_last_drawn", "questions")
    indexes = {
        "checksum": "checksum",
        "counts": "starter kind replaced_by chained last_drawn",
        "order": "kind last_drawn starter place_in_pack",
    }
    if op.get_bind().dialect.name == "sqlite":
        indexes["themes"] = "kind theme replaced_by chained starter last_drawn place_in_pack"
    for name, columns in indexes.items():
        op.create_index(f"ix_questions_{name}", "questions", columns.split())
    op.create_index(
        "ix_questions_replaced_by",
        "questions",
        ["replaced_by"],
        sqlite_where=_REPLACED,
    )


def _fill_in() -> None:
    db = op.get_bind()
    stored = sa.text("SELECT id, question FROM questions").columns(question=sa.JSON)
    fill = sa.text("UPDATE questions SET checksum = :checksum, words = :words WHERE id = :id")
    if rows := [{"id": n, **lookup_columns(load(Question, q))} for n, q in db.execute(stored)]:
        db.execute(fill, rows)
