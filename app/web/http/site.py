"""What the routes of one running server share."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection

from app.services.core.backend import Backend
from app.settings import Settings
from app.web.live.broadcast import Broadcaster


@dataclass
class Site:
    backend: Backend
    settings: Settings
    organiser_key: str
    broadcaster: Broadcaster
    demo_game_id: str | None = None


def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site
