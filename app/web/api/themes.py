"""A game's ranks, special rounds and words, and its theme as a file."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from app.models.access import ORGANISER
from app.models.game import Game
from app.refusals import NotFoundError
from app.services.core.games import Call
from app.services.core.rule_shapes import entries_of
from app.services.themes.game_theme import set_theme, variant_of
from app.services.themes.theme_file import file_of, read_theme
from app.web.api._shapes import PROBLEMS
from app.web.auth.roles import ApiOrganiser, game_of, request_key
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.words.names import Names
from app.words.own_words import CLASSIC_WORDS
from app.words.themes import usual_team_names

router = APIRouter(prefix="/api/v1/games/{game_id}", responses=PROBLEMS)

_THEME_FILE = {"application/json": {"schema": {"type": "object", "description": "A theme's file."}}}


class Described(BaseModel):
    name: str
    rule: str = Field(description="Made from the data, in the language of Accept-Language.")
    picture: str | None = Field(description="An address on this server.")


class RankDescription(Described):
    attack: int
    defence: int
    abilities: list[str]
    symbol: str


class SpecialDescription(Described):
    text: str
    effects: list[dict[str, Any]]


class OwnGame(BaseModel):
    """The values are those of the first unpublished round."""

    title: str
    story: str
    picture: str | None
    words: dict[str, str]
    ranks: dict[str, RankDescription]
    specials: dict[str, SpecialDescription]
    rounds: int
    events: dict[int, str]
    street_values: dict[str, int] = Field(description="Of the streets that are not worth 1.")


def _own_game(request: Request, owner: ApiOrganiser, game_id: str) -> Game:
    game = game_of(request, game_id)
    if game.owner != owner:
        raise NotFoundError("unknown_game")
    return game


async def _raw_body(request: Request) -> bytes:
    return await request.body()


Own = Annotated[Game, Depends(_own_game)]


@router.get("/rules")
def describe(request: Request, game_id: str) -> OwnGame:
    """For anyone: what the ids of ranks and special rounds stand for in this game."""
    return _described(game_of(request, game_id), language_of(request))


@router.get("/theme", responses={200: {"content": _THEME_FILE}})
def download(game: Own) -> Response:
    """Needs the key of the game's organiser."""
    return Response(file_of(variant_of(game)), media_type="application/json")


@router.put("/theme", openapi_extra={"requestBody": {"required": True, "content": _THEME_FILE}})
def replace_theme(request: Request, game: Own, raw: Annotated[bytes, Depends(_raw_body)]) -> OwnGame:
    """Needs the key of the game's organiser. After the start, values change from the first round not yet begun."""
    call = Call(site_of(request).backend, game.id, ORGANISER, request.state.arrived_at, request_key(request))
    after = set_theme(call, read_theme(raw), None, usual_team_names(game.setup.options.language))
    return _described(after, language_of(request))


def _described(game: Game, language: str) -> OwnGame:
    names, rules, theme = Names.of(game, language), game.rules_now, game.setup.theme
    entries = entries_of(rules)

    def address(picture: str | None) -> str | None:
        return picture and names.picture(picture)

    ranks = {
        key: entries["ranks"][key]
        | {"name": names.card(key), "rule": names.rule(key), "picture": address(rank.picture)}
        for key, rank in rules.ranks.items()
    }
    specials = {
        key: entries_of(names.rules_of(key))["specials"][key]
        | {"name": names.event(key), "rule": names.effect(key), "picture": address(special.picture)}
        for key, special in rules.specials.items()
    }
    return OwnGame(
        title=game.setup.name,
        story=theme.story,
        picture=address(theme.picture),
        words={key: names.word(key) for key in CLASSIC_WORDS},
        ranks=ranks,
        specials=specials,
        rounds=rules.rounds,
        events={number: event for number, event in rules.events.items() if number <= rules.rounds},
        street_values=dict(rules.street_values),
    )
