"""Who wants receipts, and which host overruled a ruling."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column(
        "people", sa.Column("receipts", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.add_column("rulings", sa.Column("overruled_by", sa.Text(), nullable=True))
