"""The tables at which duels are played."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "duel_table",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("code", sa.String, nullable=False, unique=True),
        sa.Column("by_guest", sa.Boolean, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("idle_at", sa.Double, nullable=False),
        sa.Column("deck", sa.Text, nullable=False),
        sa.Column("sitting", sa.Text, nullable=False),
    )
    options = op.create_table(
        "duel_options",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("options", sa.Text, nullable=False),
    )
    op.bulk_insert(options, [{"id": 1, "options": "{}"}])
