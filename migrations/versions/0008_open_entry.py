"""Steps that anyone may answer, and one ruling's number for all who gave an answer."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"
_INT = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_JSON = sa.JSON(none_as_null=True)


def upgrade() -> None:
    for table, name, default in (
        ("episodes", "crowd", sa.false()),
        ("seats", "admitted", sa.true()),
        ("seats", "namesake", sa.false()),
        ("leagues", "periodic", sa.false()),
    ):
        op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=default))
    op.add_column("steps", sa.Column("anyone", _JSON, nullable=True))
    op.add_column("events", sa.Column("reader", _INT, nullable=True))
    op.create_index("ix_events_episode_id_reader", "events", ["episode_id", "reader"])
    op.create_index("ix_seats_episode_id_person_id", "seats", ["episode_id", "person_id"])
    op.drop_index("ix_tokens_step_id", "tokens")
    op.create_index("ix_tokens_step_id_address", "tokens", ["step_id", "address"])
    op.create_index("ix_members_unreported", "members", ["unreported"])
    with op.batch_alter_table("rulings") as rulings:
        rulings.drop_constraint("uq_rulings_episode_id_number", type_="unique")
    op.create_index("ix_rulings_episode_id_number", "rulings", ["episode_id", "number"])
    op.create_table(
        "deferred_mail",
        sa.Column("id", _INT, nullable=False),
        sa.Column("episode_id", _INT, nullable=False),
        sa.Column("seat", _INT, nullable=False),
        sa.Column("occasion", sa.Text(), nullable=False),
        sa.Column("in_full_after", _INT, nullable=True),
        sa.Column("own_news", _JSON, nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_deferred_mail"),
        sa.ForeignKeyConstraint(
            ["episode_id"], ["episodes.id"], name="fk_deferred_mail_episode_id"
        ),
    )
