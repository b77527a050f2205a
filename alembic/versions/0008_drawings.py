"""Boards' drawings, and which games and boards use them."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "drawing",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("claimed_at", sa.Double, nullable=False),
        sa.Column("content", sa.LargeBinary),
    )
    op.create_table(
        "drawing_use",
        sa.Column("subject", sa.String, primary_key=True),
        sa.Column("key", sa.String, primary_key=True, index=True),
        sa.Column("edition", sa.String, nullable=False),
        sa.Column("since", sa.Double, nullable=False),
    )
