"""Who is asking. Pages carry the token in a cookie, and the API in a header."""

from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.models.access import Actor, Role
from app.models.game import Game
from app.refusals import ForbiddenError, UnidentifiedError
from app.services.access import identify, is_same_secret
from app.services.games import Call, read_game
from app.web.site import site_of

# A role's cookie is scoped to its own screens, so one browser can hold several roles in several games.
PASS_COOKIE = "pass"
ORGANISER_COOKIE = "organiser"
COOKIE_SECONDS = 180 * 24 * 3600

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def remember(request: Request, response: Response, name: str, value: str, path: str = "/") -> None:
    is_secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(name, quote(value, safe=""), COOKIE_SECONDS, path=path, httponly=True, secure=is_secure)


def cookie(request: Request, name: str) -> str:
    return unquote(request.cookies.get(name, ""))


def game_of(request: Request, game_id: str) -> Game:
    # Kept so that a refusal can be told with this game's names.
    request.state.game = game = read_game(site_of(request).backend, game_id)
    return game


def call_by(request: Request, game_id: str, token: str | None) -> Call:
    actor = identify(game_of(request, game_id), token).actor
    request.state.token = token
    return _call(request, game_id, actor)


def _call(request: Request, game_id: str, actor: Actor) -> Call:
    key = request.headers.get("idempotency-key", "")[:100] or None
    return Call(site_of(request).backend, game_id, actor, request.state.arrived_at, key)


def _as_referee(call: Call) -> Call:
    if call.actor.role is not Role.REFEREE:
        raise ForbiddenError("referee_only")
    return call


def is_organiser(request: Request) -> bool:
    return is_same_secret(cookie(request, ORGANISER_COOKIE), site_of(request).organiser_key)


async def page_organiser(request: Request) -> str:
    """The organiser's id, which is empty for the server's owner."""
    if not is_organiser(request):
        raise UnidentifiedError("organiser_only")
    return ""


def page_referee(request: Request, game_id: str) -> Call:
    return _as_referee(call_by(request, game_id, cookie(request, PASS_COOKIE)))


def page_captain(request: Request, game_id: str, team_id: str) -> Call:
    call = call_by(request, game_id, cookie(request, PASS_COOKIE))
    if call.actor != Actor(Role.CAPTAIN, team_id):
        raise ForbiddenError("other_team")
    return call


async def api_organiser(request: Request, bearer: Bearer) -> None:
    if bearer is None or not is_same_secret(bearer.credentials, site_of(request).organiser_key):
        raise UnidentifiedError("organiser_only")


def api_member(request: Request, game_id: str, bearer: Bearer) -> Call:
    return call_by(request, game_id, bearer.credentials if bearer else None)


def api_referee(request: Request, game_id: str, bearer: Bearer) -> Call:
    return _as_referee(api_member(request, game_id, bearer))


Organiser = Annotated[str, Depends(page_organiser)]
Referee = Annotated[Call, Depends(page_referee)]
Captain = Annotated[Call, Depends(page_captain)]
ApiMember = Annotated[Call, Depends(api_member)]
ApiReferee = Annotated[Call, Depends(api_referee)]
