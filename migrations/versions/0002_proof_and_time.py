"""Who has proved their address, which deadlines have had time back, and what is sealed."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table, name in (("people", "proved"), ("timers", "given_back")):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    # Those who are in have been promised word of the result.
    op.execute("UPDATE people SET proved = true")
    op.add_column("inbox", sa.Column("proof", sa.Text(), nullable=True))
    op.create_index("ix_inbox_proof_arrived_at", "inbox", ["proof", "arrived_at"])
    op.add_column("episodes", sa.Column("terms", sa.Text(), nullable=False, server_default=""))
