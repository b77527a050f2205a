"""Lets a crowd of requests onto the event loop a few at a time, game by game. A save walks past them."""

import asyncio
from collections import deque

from starlette.types import ASGIApp, Receive, Scope, Send

from app.web.http.rush import next_in_turn

# In one pass of the loop, which looks at the network between passes.
AT_A_TIME = 4


class Turnstile:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._lines: dict[str, deque[asyncio.Future[None]]] = {}
        self._let_in = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not (scope["method"] == "PUT" and "/placements" in scope["path"]):
            loop = asyncio.get_running_loop()
            if not self._let_in:
                loop.call_soon(self._next_pass)
            if self._let_in < AT_A_TIME:
                self._let_in += 1
            else:
                self._lines.setdefault(_game_in(scope["path"]), deque()).append(turn := loop.create_future())
                await turn
        await self._app(scope, receive, send)

    def _next_pass(self) -> None:
        turns = next_in_turn(self._lines, AT_A_TIME)
        self._let_in = len(turns)
        for turn in turns:
            if not turn.done():
                turn.set_result(None)
        if turns:
            asyncio.get_running_loop().call_soon(self._next_pass)


def _game_in(path: str) -> str:
    """Or the duel's table. All other requests share one line."""
    return (path.partition("/games/")[2] or path.partition("/tables/")[2]).partition("/")[0]
