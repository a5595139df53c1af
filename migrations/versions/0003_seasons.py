"""Seasons. All that has been played so far is each show's first. And comments on events."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    whole = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "seasons",
        sa.Column("show", sa.Text(), nullable=False),
        sa.Column("number", whole, nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("episodes", whole, nullable=False),
        sa.Column("ended_at", sa.DateTime(), nullable=True),
        sa.Column("awaits_digest", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("show", "number", name="pk_seasons"),
    )
    op.create_table(
        "season_scores",
        sa.Column("show", sa.Text(), nullable=False),
        sa.Column("season", whole, nullable=False),
        sa.Column("person_id", whole, nullable=False),
        sa.Column("played", whole, nullable=False),
        sa.Column("wins", whole, nullable=False),
        sa.Column("winnings", whole, nullable=False),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name="fk_season_scores_person_id"),
        sa.PrimaryKeyConstraint("show", "season", "person_id", name="pk_season_scores"),
    )
    _fill_first_seasons()
    op.add_column("events", sa.Column("comments", sa.JSON(none_as_null=True), nullable=True))


def _fill_first_seasons() -> None:
    op.execute(
        "INSERT INTO seasons (show, number, episodes, awaits_digest) "
        "SELECT show, 1, count(*), false FROM episodes "
        "WHERE phase = 'final' AND id IN (SELECT episode_id FROM seats) GROUP BY show"
    )
    careers = sa.text("SELECT show, person_id, career FROM careers").columns(career=sa.JSON)
    score = sa.text(
        "INSERT INTO season_scores (show, season, person_id, played, wins, winnings) "
        "VALUES (:show, 1, :person_id, :played, :wins, :winnings)"
    )
    for show, person_id, career in op.get_bind().execute(careers).all():
        op.get_bind().execute(score, {"show": show, "person_id": person_id, **career})
