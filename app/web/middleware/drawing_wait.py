"""A request that needs a map which is not at hand waits for it here, holding no thread, and then begins again."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any, TypeVar

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.maps.drawing import SUPPLIER, Commission, Drawing, NotAtHandError
from app.refusals import RefusalError
from app.services.boards.drawings import Drawings
from app.web.http import paths
from app.web.http.site import Site
from app.web.render.error_answers import refusal_response
from app.web.render.templates import page

Outcome = TypeVar("Outcome")

# They answer with the phone's first page, and joining twice does no harm.
_JOINING = ("/join", paths.CARD)
_BLOCKING: ContextVar[Callable[[Commission], Drawing] | None] = ContextVar("blocking", default=None)


class DrawingWait:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        blocking = partial(self._block, scope["state"], asyncio.get_running_loop())
        is_joining = scope["method"] == "POST" and scope["path"] in _JOINING
        SUPPLIER.set(_break_off if is_joining or scope["method"] in ("GET", "HEAD") else blocking)
        _BLOCKING.set(blocking)
        body = await _whole_body(receive) if is_joining else []
        while True:
            try:
                return await self._app(scope, partial(_again, body.copy(), receive) if body else receive, send)
            except NotAtHandError as lack:
                # Its frames hold it in turn, and with it the whole game, until a full collection.
                commission = lack.with_traceback(None).commission
            if answer := await self._wait(Request(scope), commission, receive):
                return await answer(scope, receive, send)

    async def _wait(self, request: Request, commission: Commission, receive: Receive) -> Response | None:
        """None once the map is at hand. Only a person is told of a long wait; a script just gets its answer later."""
        is_person = "text/html" in request.headers.get("accept", "") and "hx-request" not in request.headers
        obtaining = asyncio.create_task(self._obtain(request.scope["state"], commission))
        leaving = asyncio.create_task(_until_gone(receive))
        patience = self._site.drawing_patience if is_person and request.method == "GET" else None
        try:
            await asyncio.wait([obtaining, leaving], timeout=patience, return_when=asyncio.FIRST_COMPLETED)
            if obtaining.done():
                obtaining.result()
                return None
        except RefusalError as refusal:
            return refusal_response(request, refusal)
        finally:
            obtaining.cancel()
            leaving.cancel()
        answer = page(request, "boards/being_drawn.html", status=503)
        answer.headers.update({"Refresh": "1", "Retry-After": "1"})
        return answer

    async def _obtain(self, state: dict[str, Any], commission: Commission) -> Drawing:
        backend, game = self._site.backend, state.get("game")
        return await backend.one(Drawings).obtain(backend, commission, game.id if game else "")

    def _block(self, state: dict[str, Any], loop: asyncio.AbstractEventLoop, commission: Commission) -> Drawing:
        """Another write or a stream cannot begin again, so its thread waits. Its page has mostly had the map made."""
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            return asyncio.run_coroutine_threadsafe(self._obtain(state, commission), loop).result()
        raise RuntimeError("A write that shows a map must not run on the event loop")


def waiting_for_maps(render: Callable[[], Outcome]) -> Callable[[], Outcome]:
    """For rendering that goes on after the request, on another thread."""
    supplier = _BLOCKING.get()

    def supplied() -> Outcome:
        SUPPLIER.set(supplier)
        return render()

    return lambda: copy_context().run(supplied)


def _break_off(commission: Commission) -> Drawing:
    raise NotAtHandError(commission)


async def _whole_body(receive: Receive) -> list[Message]:
    messages = [await receive()]
    while messages[-1].get("more_body"):
        messages.append(await receive())
    return messages


async def _again(body: list[Message], receive: Receive) -> Message:
    return body.pop(0) if body else await receive()


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
