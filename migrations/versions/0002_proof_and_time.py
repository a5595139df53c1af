"""Proved addresses, time given back, what is sealed, proposed moves and passed-on mail."""

import sqlalchemy as sa
from alembic import op

from bot.addresses import mailbox

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    whole = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    for table, name in (("people", "proved"), ("timers", "given_back"), ("inbox", "passed_on")):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    # Those who are in have been promised word of the result.
    op.execute("UPDATE people SET proved = true")
    op.add_column("inbox", sa.Column("proof", sa.Text(), nullable=True))
    op.create_index("ix_inbox_proof_arrived_at", "inbox", ["proof", "arrived_at"])
    op.add_column("episodes", sa.Column("terms", sa.Text(), nullable=False, server_default=""))
    op.add_column("turns", sa.Column("proposals", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("entrants", sa.Column("proposal", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("people", sa.Column("endings", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("tokens", sa.Column("correspondent_id", whole, nullable=True))
    op.add_column("tokens", sa.Column("unreadable", whole, nullable=False, server_default="0"))
    for table in ("people", "aliases"):
        _add_mailboxes(table)


def _add_mailboxes(table: str) -> None:
    op.add_column(table, sa.Column("mailbox", sa.Text(), nullable=False, server_default=""))
    op.create_index(f"ix_{table}_mailbox", table, ["mailbox"])
    fill = sa.text(f"UPDATE {table} SET mailbox = :mailbox WHERE address = :address")
    for address in op.get_bind().scalars(sa.text(f"SELECT address FROM {table}")).all():
        op.get_bind().execute(fill, {"mailbox": mailbox(address), "address": address})
