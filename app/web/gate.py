"""What every request passes through: its arrival is noted, its size and origin checked, its answer hardened."""

from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.refusals import ForbiddenError, RefusalError, TooLargeError
from app.web.errors import refusal_response
from app.web.roles import is_organiser
from app.web.site import Site

MEGABYTE = 1024 * 1024
MAX_BODY = 8 * MEGABYTE
# Map data is larger. Its route checks the organiser first, and has a limit of its own.
STREAMED_PATH = "/organiser/boards/import"

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_hardened(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers.setdefault("Cache-Control", "no-cache" if scope["path"].startswith("/static/") else "no-store")
            await send(message)

        request = Request(scope)
        if request.method not in ("GET", "HEAD"):
            try:
                self._check_origin(request)
                if scope["path"] != STREAMED_PATH or not is_organiser(request):
                    receive = await _buffered(request, receive)
            except RefusalError as refusal:
                await refusal_response(request, refusal)(scope, receive, send_hardened)
                return
        # Only now, or a request opened before the fight could deliver its placements after it.
        request.state.arrived_at = self._site.backend.now()
        await self._app(scope, receive, send_hardened)

    def _check_origin(self, request: Request) -> None:
        """Browsers name the page that a write comes from. The API takes no cookies, so it needs no check."""
        origin = request.headers.get("origin")
        if origin is None or request.url.path.startswith("/api/"):
            return
        public = (self._site.settings.public_url or "").rstrip("/")
        try:
            is_own = origin == public or urlsplit(origin).netloc == request.headers.get("host")
        except ValueError:
            is_own = False
        if not is_own:
            raise ForbiddenError("other_site")


async def _buffered(request: Request, receive: Receive) -> Receive:
    """Reads the whole body, up to the limit, and gives it again to the routes."""
    too_large = TooLargeError("body_too_large", megabytes=MAX_BODY // MEGABYTE)
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > MAX_BODY:
        raise too_large
    messages: list[Message] = []
    size = 0
    while not messages or messages[-1].get("more_body"):
        messages.append(await receive())
        size += len(messages[-1].get("body", b""))
        if size > MAX_BODY:
            raise too_large
    messages.reverse()

    async def replay() -> Message:
        return messages.pop() if messages else await receive()

    return replay
