"""Which of an episode's questions carry a credit."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("episodes", sa.Column("credited", sa.JSON(none_as_null=True), nullable=True))
