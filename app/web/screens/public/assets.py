"""What pages are made of: joined styles and scripts, and what lets a captain's page open offline."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from app.maps.drawing import map_svg
from app.models.game import Game
from app.web.auth.roles import Captain
from app.web.bundles.assets import asset
from app.web.http import paths
from app.web.http.language import language_of
from app.web.live.in_turn import InTurn
from app.web.render.scenery import scenery_of

router = APIRouter()

FOR_GOOD = "public, max-age=31536000, immutable"
TABLE, PAPER = "#22352d", "#f3ead3"


@router.get("/assets/{version}/{name:path}")
def joined(version: str, name: str) -> Response:
    """A page from before an upgrade asks for an old version. It gets today's, which is then not kept."""
    found = asset(name)
    caching = FOR_GOOD if version == found.version else "no-store"
    return Response(found.content, media_type=found.media_type, headers={"Cache-Control": caching})


@router.get("/service-worker.js")
def service_worker() -> Response:
    """At the root, because a worker serves only the pages below its own address."""
    return Response(asset("js/captain/service-worker.js").content, media_type="text/javascript")


@router.get("/games/{game_id}/teams/{team_id}/scenery.svg")
def scenery(request: Request, call: Captain) -> Response:
    game: Game = request.state.game
    svg = f'<svg xmlns="http://www.w3.org/2000/svg">{scenery_of(game.town)}</svg>'
    return Response(svg, media_type="image/svg+xml", headers={"Cache-Control": "private, max-age=3600"})


@router.get("/games/{game_id}/teams/{team_id}/map.svg")
def whole_map(request: Request, call: Captain) -> Response:
    """It takes the place of the sketch that a doorstep was given."""
    game: Game = request.state.game
    return InTurn(request, game.id, lambda: Response(map_svg(game.town), media_type="image/svg+xml"))


@router.get("/games/{game_id}/teams/{team_id}/app.webmanifest")
def manifest(request: Request, call: Captain, team_id: str) -> Response:
    game: Game = request.state.game
    team, page = game.team(team_id), paths.captain(call.game_id, team_id)
    icons = [
        {"src": f"/static/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    content = {
        "name": f"{team.name} · Street Capture",
        "short_name": team.name,
        "lang": language_of(request),
        "id": page,
        "start_url": page,
        "scope": "/",
        "display": "standalone",
        "theme_color": TABLE,
        "background_color": PAPER,
        "icons": icons,
    }
    return JSONResponse(content, media_type="application/manifest+json")
