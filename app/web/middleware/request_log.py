"""A line in the log for each request that changed something or failed."""

import logging
import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

logger = logging.getLogger(__name__)


class RequestLog:
    """It names the route's pattern and never the address asked for, in which people may paste anything."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = time.monotonic()

        async def send_noted(message: Message) -> None:
            if message["type"] == "http.response.start" and (message["status"] >= 400 or scope["method"] != "GET"):
                logger.info(
                    "game %.6s: %s %s gave %d in %.0f ms",
                    "".join(filter(str.isalnum, scope.get("path_params", {}).get("game_id", ""))) or "-",
                    scope["method"],
                    getattr(scope.get("route"), "path", "(no route)"),
                    message["status"],
                    (time.monotonic() - began) * 1000,
                )
            await send(message)

        await self._app(scope, receive, send_noted)
