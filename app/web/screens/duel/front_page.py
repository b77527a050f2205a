"""The duel's front page, its rules and its deck. All of it is public; the organiser says who may open a table."""

from fastapi import APIRouter, Request, Response

from app.duel.cards import Deck
from app.refusals import InvalidError
from app.services.duel.deck_file import read_deck, shipped_deck_text
from app.services.duel.example import example_duel
from app.services.duel.opening import Opener, open_table, why_barred
from app.services.duel.options import deck_in_use, read_options
from app.services.duel.tables import is_open, table_of_code
from app.web.auth.duel_roles import LAST_TABLE_COOKIE, keep_phone, phone
from app.web.auth.roles import cookie, is_organiser, remember, request_key
from app.web.http.addresses import is_public
from app.web.http.forms import Flag, Number, Text
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.error_answers import sentence
from app.web.render.templates import go_to, page
from app.words.duel import DuelWords

router = APIRouter(prefix="/duel")

# Whoever came from a street game may open the next table too, without going back there.
STREET_GAME_COOKIE = "street_game"
OWN_SEATS = {"a": 0, "b": 1, "none": None}


@router.get("")
def start_page(request: Request, game: str = "") -> Response:
    backend = site_of(request).backend
    game = game if game.isalnum() else cookie(request, STREET_GAME_COOKIE)
    options, opener = read_options(backend), _opener(request, game)
    refusal = why_barred(backend, options, opener)
    context = {
        "game_id": game,
        "barred": refusal and sentence(request, refusal),
        "is_organiser": opener.is_organiser,
        "last_table": _last_table(request),
    }
    response = page(request, "duel/start.html", context | _cards(request, deck_in_use(options)))
    if game:
        remember(request, response, STREET_GAME_COOKIE, game[:40], path="/duel")
    return keep_phone(request, response)


@router.post("/tables")
def open_new(request: Request, seats: Number = 2, side: Text = "a", bots: Flag = False, game: Text = "") -> Response:
    if side not in OWN_SEATS:
        raise InvalidError("duel_no_such_seat")
    backend, opener = site_of(request).backend, _opener(request, game)
    table_id = open_table(backend, opener, seats, OWN_SEATS[side], bots=bots, request_key=request_key(request))
    return keep_phone(request, go_to(request, f"/duel/tables/{table_id}"), table_id)


@router.post("/join")
def join_by_code(request: Request, code: Text = "") -> Response:
    table_id = table_of_code(site_of(request).backend, code, request.client.host if request.client else "")
    return go_to(request, f"/duel/tables/{table_id}")


@router.get("/rules")
def rules_page(request: Request) -> Response:
    context = {"example": example_duel(read_deck(shipped_deck_text())), "last_table": _last_table(request)}
    return page(request, "duel/rules.html", context | _cards(request, shipped_deck_text()))


@router.get("/deck")
def deck_page(request: Request) -> Response:
    return page(request, "duel/deck.html", _cards(request, deck_in_use(read_options(site_of(request).backend))))


def _opener(request: Request, game_id: str) -> Opener:
    return Opener(phone(request), is_organiser(request), game_id, is_public(request))


def _last_table(request: Request) -> str | None:
    """The way back. Whoever came from the view for spectators returns to it, also in a player's browser."""
    watched = request.query_params.get("watching", "")
    table_id = watched or cookie(request, LAST_TABLE_COOKIE)
    if not is_open(site_of(request).backend, table_id):
        return None
    return f"/duel/tables/{table_id}/view" if watched else f"/duel/tables/{table_id}"


def _cards(request: Request, text: str) -> dict[str, Deck | DuelWords]:
    deck = read_deck(text)
    return {"deck": deck, "words": DuelWords(language_of(request), deck.factions)}
