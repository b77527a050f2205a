"""A rehearsal leaves the log with the reset."""

from sqlalchemy import Connection, func, select

from app.store.schema import LOG

# The links and the game's place are the real game's, so what happened to them stays true.
_LASTING = ("joined", "link_shown", "link_reissued", "imported")


def forget_rehearsal(connection: Connection, game_id: str) -> None:
    own = LOG.c.subject == game_id
    first = connection.scalar(select(func.max(LOG.c.id)).where(own, LOG.c.action == "rehearsal_started"))
    if first is not None:
        connection.execute(LOG.delete().where(own, LOG.c.id >= first, LOG.c.action.not_in(_LASTING)))
