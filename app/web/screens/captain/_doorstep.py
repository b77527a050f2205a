"""What /join holds for a captain, and the page that it is answered with.

The doorstep travels while the token does, and the answer only afterwards. So whatever is the same in most games goes
with the doorstep, as its stock of lines, and the answer refers to those by number.
"""

import zlib
from collections.abc import Sequence

import cachetools.func
from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from app.models.game import Game
from app.services.views.teams.captain import captain_view
from app.web.bundles.doorsteps import captains_doorstep
from app.web.http import paths
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.templates import render
from app.words.names import Names
from app.words.stand_ins import with_stand_ins_in

# A doorstep names its version in it.
HEADER = "doorstep"


@cachetools.func.lru_cache(None)
def holdings(language: str) -> dict[str, object]:
    """For public/home/join.html."""
    files, stock = captains_doorstep(), _stock(language)
    version = f"{zlib.crc32(repr((files.style, files.script, stock)).encode()):x}"
    return {"style": files.style, "script": files.script, "stock": stock, "version": version}


def is_asked_by_doorstep(request: Request) -> bool:
    """One from before an upgrade, or in another language, holds the wrong things."""
    return request.headers.get(HEADER) == holdings(language_of(request))["version"]


def first_page(request: Request, game: Game, team_id: str) -> Response:
    language, now = language_of(request), site_of(request).backend.now()
    context = {
        "view": captain_view(with_stand_ins_in(game, language), team_id, now),
        "names": Names.of(game, language),
        "now": now,
        "here": paths.captain(game.id, team_id),
        "is_first": True,
        "live_template": "captain/page_live.html",
    }
    return HTMLResponse(shortened(render("captain/page.html", language, context), _stock(language)))


def shortened(page: str, stock: Sequence[str]) -> str:
    """Each run of stock lines becomes `<!--first-end-->`, which no user's text can, since its brackets are escaped."""
    numbers = {line: number for number, line in reversed(list(enumerate(stock)))}
    lines, kept, at = page.split("\n"), [], 0
    while at < len(lines):
        first = end = numbers.get(lines[at], len(stock))
        while end < len(stock) and at < len(lines) and lines[at] == stock[end]:
            at, end = at + 1, end + 1
        if end == first:
            kept.append(lines[at])
            at += 1
        else:
            kept.append(min("\n".join(stock[first:end]), f"<!--{first}-{end}-->", key=len))
    return "\n".join(kept)


@cachetools.func.lru_cache(None)
def _stock(language: str) -> tuple[str, ...]:
    return tuple(render("captain/stock.html", language, {"names": Names(language), "view": None}).split("\n"))
