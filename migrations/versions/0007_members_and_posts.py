"""Direct members, and posts. Nobody who is already known becomes a member."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    whole = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "members",
        sa.Column("person_id", whole, nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("watcher", sa.Boolean(), nullable=False),
        sa.Column("digest_only", sa.Boolean(), nullable=False),
        sa.Column("added_by", sa.Text(), nullable=True),
        sa.Column("added_at", sa.DateTime(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.Column("leave_key", sa.Text(), nullable=False),
        sa.Column("bounce", sa.Text(), nullable=True),
        sa.Column("unreported", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], "fk_members_person_id"),
        sa.PrimaryKeyConstraint("person_id", name="pk_members"),
        sa.UniqueConstraint("leave_key", name="uq_members_leave_key"),
    )
    op.create_table(
        "posts",
        sa.Column("id", whole, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("template", sa.Text(), nullable=False),
        sa.Column("facts", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("episode_id", whole, nullable=True),
        sa.Column("step_id", whole, nullable=True),
        sa.Column("timed", sa.Boolean(), nullable=False),
        sa.Column("timer_id", whole, nullable=True),
        sa.Column("without", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("written_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["episode_id"], ["episodes.id"], "fk_posts_episode_id"),
        sa.ForeignKeyConstraint(["step_id"], ["steps.id"], "fk_posts_step_id"),
        sa.ForeignKeyConstraint(
            ["timer_id"], ["timers.id"], "fk_posts_timer_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_posts"),
    )
    op.create_index("ix_posts_timer_id", "posts", ["timer_id"])
    op.create_table(
        "post_texts",
        sa.Column("checksum", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("checksum", name="pk_post_texts"),
    )
    op.add_column("outbox", sa.Column("post_id", whole, nullable=True))
    op.add_column("outbox", sa.Column("text_checksum", sa.Text(), nullable=True))
    op.create_index("ix_outbox_post_id_state", "outbox", ["post_id", "state"])
