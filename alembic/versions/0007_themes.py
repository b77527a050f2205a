"""The library of themes, and pictures on their way into one."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "theme",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("owner", sa.String, nullable=False, index=True),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("file", sa.Text, nullable=False),
    )
    op.create_table(
        "theme_upload",
        sa.Column("owner", sa.String, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("added_at", sa.Double, nullable=False),
        sa.Column("picture", sa.Text, nullable=False),
    )
