"""Questions that are kept for an episode."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    whole = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "reservations",
        sa.Column("question", whole, nullable=False, autoincrement=False),
        sa.Column("show", sa.Text(), nullable=False),
        sa.Column("episode", whole, nullable=False),
        sa.Column("round", sa.Text(), nullable=False),
        sa.Column("place", whole, nullable=False),
        sa.Column("chosen", sa.Boolean(), nullable=False),
        sa.Column("sheet", whole, nullable=False),
        sa.Column("drawn_before", whole, nullable=True),
        sa.PrimaryKeyConstraint("question", name="pk_reservations"),
    )
    op.create_index("ix_reservations_show_episode", "reservations", ["show", "episode"])
