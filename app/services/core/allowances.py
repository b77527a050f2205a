"""How much a captain, a team's players or a marshal may add to a game, so that its file stays small enough to restore.

Each kind of thing has an allowance of its own, so a phone that loops on one can still do the others.
"""

from sqlalchemy import Connection

from app.models.access import Role
from app.refusals import TooManyError
from app.store import log

# In a whole game, as the log weighs them.
MAX_REPORTS_KILOBYTES = {Role.CAPTAIN: 1000, Role.PLAYER: 1500, Role.MARSHAL: 200}
MAX_OTHER_KILOBYTES = 200

REPORTS = frozenset(
    {
        *("confirmation", "withdrawal", "pick", "request", "placed_late", "disputed", "sighting", "sighting_again"),
        *("position_there", "position_not_there", "position_cannot_tell"),
        *(f"too_late_{kind}" for kind in ("plan", "report", "pick", "request", "dispute", "sighting")),
    }
)
# Saves are thinned instead. Each of the others can be repeated only after a referee's answer or a new link.
NEVER_REFUSED = frozenset({"placed", "help_called", "help_withdrawn", "joined"})


def require_allowance(connection: Connection, subject: str, actor: str, action: str) -> None:
    role, _, seat = actor.partition("/")
    if action in NEVER_REFUSED or role not in MAX_REPORTS_KILOBYTES:
        return
    senders = f"{role}/{seat.partition('/')[0]}"
    actions, kilobytes = (
        (REPORTS, MAX_REPORTS_KILOBYTES[Role(role)]) if action in REPORTS else ({action}, MAX_OTHER_KILOBYTES)
    )
    if log.weight(connection, subject, senders, actions) >= 1000 * kilobytes:
        raise TooManyError("allowance_spent")
