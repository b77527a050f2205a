"""The addresses of the screens."""

from urllib.parse import quote

from app.models.access import Access, Actor, Role

ORGANISER = "/organiser"
# Short, so that a number card's QR code is coarse.
CARD = "/p"


def projector(game_id: str) -> str:
    return f"/games/{game_id}/map"


def desk(game_id: str) -> str:
    return f"/games/{game_id}/desk"


def entry(game_id: str, team_id: str) -> str:
    return f"{desk(game_id)}/teams/{quote(team_id)}"


def dispute(game_id: str, street: str) -> str:
    return f"{desk(game_id)}/dispute?street={quote(street, safe='')}"


def captain(game_id: str, team_id: str) -> str:
    return f"/games/{game_id}/teams/{quote(team_id)}"


def practice(game_id: str, team_id: str) -> str:
    return f"{captain(game_id, team_id)}/practice"


def player(game_id: str) -> str:
    return f"/games/{game_id}/player"


def marshal(game_id: str) -> str:
    return f"/games/{game_id}/marshal"


def organised(game_id: str) -> str:
    return f"{ORGANISER}/games/{game_id}"


def home_of(game_id: str, actor: Actor) -> str:
    match actor.role:
        case Role.CAPTAIN:
            return captain(game_id, actor.seat)
        case Role.PLAYER:
            return player(game_id)
        case Role.MARSHAL:
            return marshal(game_id)
        case Role.REFEREE:
            return desk(game_id)
        case Role.ORGANISER:
            return organised(game_id)
    return projector(game_id)


def join(token: str) -> str:
    """A browser sends no fragment to a server, so the token reaches no log and no referrer."""
    return f"/join#{quote(token, safe='')}"


def link(access: Access) -> str:
    """`join` takes a player's token too, but brings a captain's files on the way."""
    return f"{CARD}#{access.token}" if access.actor.role is Role.PLAYER else join(access.token)
