"""The front page, joining by a link or a code, the language switch and the server's time."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.models.access import Access, Role
from app.refusals import NotFoundError, StorageError, TooManyError, UnidentifiedError
from app.rules.ranks import Rank
from app.services.access import typed_codes
from app.services.access.tokens import join, token_of_code
from app.services.core.games import read_game
from app.services.duel.tables import find_by_code
from app.web.auth.organiser_keys import holder_of, note_wrong_key, refuse_if_guessing
from app.web.auth.roles import ORGANISER_COOKIE, PASS_COOKIE, cookie, is_organiser, remember
from app.web.http import language, paths
from app.web.http.forms import Text
from app.web.http.site import site_of
from app.web.render.error_answers import STATUSES, sentence
from app.web.render.templates import go_to, page
from app.web.screens.captain import _doorstep as doorstep
from app.words.catalogue import LANGUAGES

router = APIRouter()

LAST_SCREEN_COOKIE = "last_screen"
# Anything shorter was typed, and may be a guess.
SHORTEST_LINK = 14


def _own_path(path: str) -> str | None:
    return path if re.fullmatch(r"/([^/\\\s][^\\\r\n\t]*)?", path) else None


def _last_screen(request: Request) -> str | None:
    """Where this browser last joined, unless that game or that team is gone."""
    screen = cookie(request, LAST_SCREEN_COOKIE)
    named = re.match(r"/games/([^/]+)/", screen)
    try:
        game = named and read_game(site_of(request).backend, named[1])
    except (NotFoundError, StorageError):
        return None
    return screen if game and any(screen == paths.home_of(game.id, each.actor) for each in game.links) else None


def _holdings(request: Request) -> dict[str, object]:
    return doorstep.holdings(language.language_of(request))


@router.get("/")
def front_page(request: Request) -> Response:
    context = {
        "is_organiser": is_organiser(request),
        "last_screen": _last_screen(request),
        "has_demo": site_of(request).demo_game_id is not None,
        "ranks": list(Rank),
    }
    return page(request, "public/home/page.html", context)


@router.get("/health")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/time")
async def server_time(request: Request) -> dict[str, float]:
    return {"now": site_of(request).backend.now()}


@router.get("/join")
def join_page(request: Request) -> Response:
    return page(
        request, "public/home/join.html", {"last_screen": _last_screen(request), "doorstep": _holdings(request)}
    )


@router.post("/join")
def join_with(request: Request, token: Text) -> Response:
    site = site_of(request)
    if holder_of(request, token) is not None:
        response = go_to(request, paths.ORGANISER)
        remember(request, response, ORGANISER_COOKIE, token)
        return response
    is_typed = len(typed_codes.normalise(token)) < SHORTEST_LINK
    try:
        address = request.client.host if request.client else ""
        game, access = join(site.backend, token_of_code(site.backend, token, address) if is_typed else token)
    except (UnidentifiedError, TooManyError) as refusal:
        if refusal.code == "code_wrong" and (table_id := find_by_code(site.backend, token)):
            return go_to(request, f"/duel/tables/{table_id}")
        # Children's typing mistakes are no guesses at a key, unless the key is as short as a code.
        if not is_typed or len(typed_codes.normalise(site.organiser_key)) < SHORTEST_LINK:
            note_wrong_key(request, token)
        if not is_typed:
            refuse_if_guessing(request)
        if "text/html" not in request.headers.get("accept", ""):
            raise
        # The form comes back, with the code in it, since one letter is usually all that is wrong.
        context = {"fault": sentence(request, refusal), "typed": token if is_typed else "", "last_screen": None}
        files = {"doorstep": None if doorstep.HEADER in request.headers else _holdings(request)}
        return page(request, "public/home/join.html", {**context, **files}, STATUSES[type(refusal)])
    if access.actor.role is Role.CAPTAIN and doorstep.is_asked_by_doorstep(request):
        return admit(request, game.id, access, doorstep.first_page(request, game, access.actor.seat))
    return admit(request, game.id, access)


def admit(request: Request, game_id: str, access: Access, itself: Response | None = None) -> Response:
    """A doorstep is answered with the screen `itself`, since a redirect would cost a slow phone another round trip."""
    screen = paths.home_of(game_id, access.actor)
    response = itself or go_to(request, screen)
    if itself:
        response.headers["Content-Location"] = screen
    remember(request, response, PASS_COOKIE, access.token, path=screen)
    remember(request, response, LAST_SCREEN_COOKIE, screen)
    return response


@router.get("/language/{code}")
async def switch_language(request: Request, code: str, back: str = "/") -> Response:
    response = RedirectResponse(_own_path(back) or "/", 303)
    if code in LANGUAGES:
        remember(request, response, language.COOKIE, code)
    return response
