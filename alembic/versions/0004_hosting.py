"""Organisers' keys, and the count of wrong codes."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "organiser",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("key", sa.String),
        sa.Column("key_digest", sa.String, unique=True),
    )
    op.create_table(
        "guess",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("network", sa.String, nullable=False, index=True),
        sa.Column("at", sa.Double, nullable=False),
    )
