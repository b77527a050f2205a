"""Who is asking. Pages carry the token in a cookie, and the API in a header."""

from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.concurrency import run_in_threadpool

from app.models.access import ORGANISER, Actor, Role
from app.models.game import Game
from app.refusals import ForbiddenError, NotFoundError, UnidentifiedError
from app.services.access.permissions import require_role
from app.services.access.tokens import identify
from app.services.core.games import Call, glance_at_game, read_game
from app.web.auth.organiser_keys import holder_of, note_wrong_key, refuse_if_guessing
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.http.stamps import stamped
from app.words.stand_ins import with_stand_ins_in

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
    """As this reader is to see it."""
    # Kept so that a refusal can be told with this game's names.
    request.state.game = game = read_game(site_of(request).backend, game_id)
    return with_stand_ins_in(game, language_of(request))


async def call_by(request: Request, game_id: str, token: str | None) -> Call:
    game = glance_at_game(site_of(request).backend, game_id) or await run_in_threadpool(game_of, request, game_id)
    request.state.game = game
    actor = identify(game, token).actor
    request.state.token, request.state.recheck = token, lambda later: identify(later, token)
    return _call(request, game_id, actor)


def request_key(request: Request) -> str | None:
    """The same for both halves of a double tap, and for a resend."""
    return request.headers.get("idempotency-key", "")[:100] or None


def _call(request: Request, game_id: str, actor: Actor) -> Call:
    call = Call(site_of(request).backend, game_id, actor, request.state.arrived_at, request_key(request))
    return stamped(request, call)


def _as_one_of(call: Call, *roles: Role) -> Call:
    require_role(call.actor, set(roles))
    return call


def organiser_of(request: Request, key: str) -> str | None:
    holder = holder_of(request, key)
    if key and holder is None:
        note_wrong_key(request, key)
    return holder


def is_organiser(request: Request) -> bool:
    return organiser_of(request, cookie(request, ORGANISER_COOKIE)) is not None


def has_organisers_key(request: Request) -> bool:
    """In the pages' cookie or in the API's header."""
    bearer = request.headers.get("authorization", "").partition(" ")[2]
    return is_organiser(request) or organiser_of(request, bearer) is not None


def _as_organiser(request: Request, key: str) -> str:
    owner = organiser_of(request, key)
    if owner is None:
        if key:
            refuse_if_guessing(request)
        raise UnidentifiedError("organiser_only")
    return owner


def page_organiser(request: Request) -> str:
    """The organiser's id, which is empty for the server's administrator."""
    return _as_organiser(request, cookie(request, ORGANISER_COOKIE))


def page_game_organiser(request: Request, game_id: str) -> Call:
    owner = page_organiser(request)
    if game_of(request, game_id).owner != owner:
        raise NotFoundError("unknown_game")
    key = cookie(request, ORGANISER_COOKIE)
    # Not the request itself, which would then hold itself and its game until a full collection.
    caller = Request({"type": "http", "app": request.app, "client": request.client})
    request.state.token, request.state.recheck = key, lambda _: _as_organiser(caller, key)
    return _call(request, game_id, ORGANISER)


async def page_referee(request: Request, game_id: str) -> Call:
    return _as_one_of(await call_by(request, game_id, cookie(request, PASS_COOKIE)), Role.REFEREE)


async def page_captain(request: Request, game_id: str, team_id: str) -> Call:
    call = await call_by(request, game_id, cookie(request, PASS_COOKIE))
    if call.actor != Actor(Role.CAPTAIN, team_id):
        raise ForbiddenError("other_team")
    return call


async def page_player(request: Request, game_id: str) -> Call:
    return _as_one_of(await call_by(request, game_id, cookie(request, PASS_COOKIE)), Role.PLAYER)


async def page_marshal(request: Request, game_id: str) -> Call:
    return _as_one_of(await call_by(request, game_id, cookie(request, PASS_COOKIE)), Role.MARSHAL)


def api_organiser(request: Request, bearer: Bearer) -> str:
    return _as_organiser(request, bearer.credentials if bearer else "")


def api_game_organiser(request: Request, game_id: str, bearer: Bearer) -> Call:
    if api_organiser(request, bearer) != game_of(request, game_id).owner:
        raise NotFoundError("unknown_game")
    return _call(request, game_id, ORGANISER)


async def api_call(request: Request, game_id: str, bearer: Bearer, *roles: Role) -> Call:
    return _as_one_of(await call_by(request, game_id, bearer.credentials if bearer else None), *roles)


async def api_member(request: Request, game_id: str, bearer: Bearer) -> Call:
    return await api_call(request, game_id, bearer, Role.CAPTAIN, Role.REFEREE)


async def api_referee(request: Request, game_id: str, bearer: Bearer) -> Call:
    return await api_call(request, game_id, bearer, Role.REFEREE)


Organiser = Annotated[str, Depends(page_organiser)]
GameOrganiser = Annotated[Call, Depends(page_game_organiser)]
Referee = Annotated[Call, Depends(page_referee)]
Captain = Annotated[Call, Depends(page_captain)]
Player = Annotated[Call, Depends(page_player)]
Marshal = Annotated[Call, Depends(page_marshal)]
ApiGameOrganiser = Annotated[Call, Depends(api_game_organiser)]
ApiOrganiser = Annotated[str, Depends(api_organiser)]
ApiMember = Annotated[Call, Depends(api_member)]
ApiReferee = Annotated[Call, Depends(api_referee)]
