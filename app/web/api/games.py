"""Creating, reading and following a game."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from sse_starlette import EventSourceResponse

from app.models.access import Role
from app.services.access.tokens import identify
from app.services.core.games import read_game
from app.services.organising.creation import NewGame, create_game
from app.web.api._shapes import PROBLEMS, GameState, game_state
from app.web.auth.roles import ApiOrganiser, Bearer, game_of, request_key
from app.web.http.site import site_of
from app.web.live.broadcast import Feed, Frame
from app.web.live.screen import valid_until
from app.web.live.streams import Stream

router = APIRouter(prefix="/api/v1/games", responses=PROBLEMS)


class Created(BaseModel):
    id: str
    referee_token: str
    team_tokens: dict[str, str]
    player_tokens: dict[str, str] = {}


@router.post("", status_code=201)
def create(request: Request, owner: ApiOrganiser, body: NewGame) -> Created:
    """Needs the organiser's key. Players are numbered from 1, and each team gets the default deck."""
    game = create_game(site_of(request).backend, body, owner, request_key(request))
    return Created(
        id=game.id,
        referee_token=next(each.token for each in game.accesses if each.actor.role is Role.REFEREE),
        team_tokens={each.actor.seat: each.token for each in game.accesses if each.actor.role is Role.CAPTAIN},
        player_tokens={each.actor.seat: each.token for each in game.passes if each.actor.role is Role.PLAYER},
    )


@router.get("/{game_id}", response_model_exclude_unset=True, openapi_extra={"security": [{}]})
def read(request: Request, game_id: str, bearer: Bearer) -> GameState:
    """The public state; with a token, also what its role may see."""
    game = game_of(request, game_id)
    actor = identify(game, bearer.credentials).actor if bearer else None
    return game_state(game, site_of(request).backend.now(), actor)


@router.get("/{game_id}/events", response_class=EventSourceResponse)
def follow(request: Request, game_id: str) -> Response:
    """Server-sent events: `state`, with the public state, on connecting and on each public change."""
    site = site_of(request)
    game_of(request, game_id)

    def frame() -> Frame:
        asked_at = site.backend.now()
        game = read_game(site.backend, game_id)
        text = game_state(game, site.backend.now()).model_dump_json(exclude_unset=True, exclude={"now"})
        return Frame(text, valid_until(game, asked_at))

    return Stream(request, Feed(game_id, "api", frame, _state_event), heartbeat=lambda: b": ping\n\n")


def _state_event(without_now: str, now: float) -> bytes:
    return f'event: state\ndata: {without_now.removesuffix("}")},"now":{now}}}\n\n'.encode()
