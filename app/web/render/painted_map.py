"""The map with a game on it, for where no script runs. It sets what `paintMap` in map.js sets."""

import re
from html import unescape

from markupsafe import Markup

from app.maps.drawing import map_svg
from app.services.views.public import PublicView

_BAND = re.compile(r'<g class="map-street" data-street="([^"]*)"')
_CAPTION = re.compile(r'(<g class="map-caption" data-caption="([^"]*)")(.*?<use class="map-symbol")', re.DOTALL)


def painted_map(game: PublicView) -> Markup:
    def marks(street: str) -> str:
        team = game.teams.get(game.owners.get(street, ""))
        owner = Markup(' data-owner="{}" data-colour="{}"').format(team.id, team.colour) if team else ""
        flags = {' data-cut-off=""': game.cut_off, ' data-closed=""': game.closed}
        return "".join([owner, *(flag for flag, streets in flags.items() if street in streets)])

    def caption(found: re.Match[str]) -> str:
        street = unescape(found[2])
        team = game.teams.get(game.owners.get(street, ""))
        return found[1] + marks(street) + found[3] + (f' href="#symbol-{team.symbol}"' if team else "")

    banded = _BAND.sub(lambda found: found[0] + marks(unescape(found[1])), str(map_svg(game.town)))
    return Markup(_CAPTION.sub(caption, banded))
