"""What the routes of one running server share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from starlette.requests import HTTPConnection

from app.services.core.backend import Backend
from app.services.network.tunnel import Tunnel
from app.settings import Settings
from app.web.live.broadcast import Broadcaster
from app.web.live.vitals import Vitals


@dataclass
class Site:
    backend: Backend
    settings: Settings
    organiser_key: str
    broadcaster: Broadcaster
    demo_game_id: str | None = None
    # Ends the server, where one process is the whole of it.
    stop: Callable[[], None] | None = None
    # True on a laptop that would not promise to stay awake.
    may_fall_asleep: bool = False
    draws_ahead: bool = True
    # Seconds for which a page waits for its map before it says so.
    drawing_patience: float = 3

    @cached_property
    def tunnel(self) -> Tunnel:
        return Tunnel(self.settings, self.backend.steady)

    @cached_property
    def vitals(self) -> Vitals:
        return Vitals(self.broadcaster, self.settings.data_dir / "workers" if self.settings.workers > 1 else None)


def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site
