"""Links get a name, and the players of every stored game get theirs."""

import hashlib
import json

import sqlalchemy as sa
from alembic import op

from app.models.minting import new_code, new_token

revision = "0006"
down_revision = "0005"

_ADD = """
    INSERT INTO access (game_id, role, seat, token, token_digest, code, code_digest)
    VALUES (:game, 'player', :seat, :token, :token_digest, :code, :code_digest)
"""


def upgrade() -> None:
    op.add_column("access", sa.Column("name", sa.String, nullable=False, server_default=""))
    connection = op.get_bind()
    for game, setup, play in connection.execute(sa.text("SELECT id, setup, play FROM game")).all():
        moved = set(json.loads(play).get("transfers", {}).values())
        players = [player["id"] for team in json.loads(setup)["teams"] for player in team["players"]]
        for seat in (player for player in players if player not in moved):
            secrets = {"token": new_token(), "code": new_code()}
            digests = {f"{key}_digest": hashlib.sha256(value.encode()).hexdigest() for key, value in secrets.items()}
            connection.execute(sa.text(_ADD), {"game": game, "seat": seat} | secrets | digests)
    # Or a game restored from its backup would not know the codes that were printed meanwhile.
    op.execute("UPDATE game SET backup_due = revision, copy_due = revision")
