"""The library of boards, and the steps by which each was edited."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "board",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("owner", sa.String, nullable=False, index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("streets", sa.Integer, nullable=False),
        sa.Column("is_playable", sa.Boolean, nullable=False),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
    )
    op.create_table(
        "board_step",
        sa.Column("board_id", sa.String, sa.ForeignKey("board.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("layout", sa.Text, nullable=False),
    )
    op.create_table(
        "board_scenery",
        sa.Column("board_id", sa.String, sa.ForeignKey("board.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("backdrop", sa.Text),
        sa.Column("picture", sa.LargeBinary),
    )
