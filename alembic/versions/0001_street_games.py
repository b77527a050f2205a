"""Street games, their links, sheets and publications, and the log."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _game_id() -> sa.Column[str]:
    return sa.Column("game_id", sa.String, sa.ForeignKey("game.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "server_setting",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )
    op.create_table(
        "game",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("owner", sa.String, nullable=False, index=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("due_at", sa.Double, index=True),
        sa.Column("backup_due", sa.BigInteger, index=True),
        sa.Column("copy_due", sa.BigInteger, index=True),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("play", sa.Text, nullable=False),
    )
    op.create_table(
        "game_board",
        _game_id(),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("board", sa.Text, nullable=False),
    )
    op.create_table(
        "access",
        _game_id(),
        sa.Column("role", sa.String, primary_key=True),
        sa.Column("seat", sa.String, primary_key=True),
        sa.Column("token", sa.String, nullable=False),
        sa.Column("token_digest", sa.String, nullable=False, unique=True),
        sa.Column("code", sa.String, nullable=False),
        sa.Column("code_digest", sa.String, nullable=False, unique=True),
        sa.Column("joined_at", sa.Double),
    )
    op.create_table(
        "sheet",
        _game_id(),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("team", sa.String, primary_key=True),
        sa.Column("sheet", sa.Text, nullable=False),
    )
    op.create_table(
        "publication",
        _game_id(),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("publication", sa.Text, nullable=False),
    )
    op.create_table(
        "log",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("actor", sa.String, nullable=False),
        sa.Column("action", sa.String, nullable=False),
        sa.Column("details", sa.Text, nullable=False),
        sa.Column("reason", sa.String, nullable=False),
        sa.Column("request_key", sa.String),
        sa.UniqueConstraint("subject", "request_key"),
    )
