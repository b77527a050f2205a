"""What every request passes through: its arrival is noted, its size and origin checked, its answer hardened."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import IO
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.reading import MAX_NESTING, check_values, parse_json
from app.refusals import ForbiddenError, RefusalError, StorageError, TooLargeError
from app.services.game_files import reading as game_files
from app.web.auth.roles import has_organisers_key, is_organiser
from app.web.bundles.assets import joining_script_hash, policy_hash
from app.web.bundles.doorsteps import captains_doorstep
from app.web.bundles.player_files import DOORSTEP
from app.web.http.site import Site
from app.web.middleware.uploads import Room, Upload
from app.web.render.error_answers import refusal_response

MEGABYTE = 1024 * 1024
MAX_BODY = MEGABYTE
# Room for the largest board.
MAX_ORGANISERS_BODY = 24 * MEGABYTE
# Map data is larger. Its route checks the organiser first, and has a limit of its own.
STREAMED_PATH = "/organiser/boards/import"
GAME_FILE_PATHS = ("/api/v1/games/import", "/organiser/backups/import")
# What all the bodies that are still arriving may hold: in memory, and organisers' large ones on the disk.
ROOM_IN_MEMORY, ROOM_ON_DISK = 32 * MEGABYTE, 1024 * MEGABYTE
# What a form puts around a file.
_FORM_BYTES = 4096

_DOORSTEPS = (DOORSTEP, captains_doorstep())
_SCRIPTS = " ".join(policy_hash(each.script) for each in _DOORSTEPS)
_STYLES = " ".join(policy_hash(each.style) for each in _DOORSTEPS)
HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'self'; script-src 'self' {joining_script_hash()} {_SCRIPTS}; "
        f"style-src 'self' {_STYLES}; img-src 'self' data:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # By this a page tells the server's answer from a proxy's or a Wi-Fi's sign-in page.
    "Street-Capture": "1",
}


class Gate:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._memory, self._disk = Room(ROOM_IN_MEMORY), Room(ROOM_ON_DISK)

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
        request.state.direct_send = send
        with ExitStack() as held:
            # It refers back to the request, which would otherwise stay in memory until a full collection.
            held.callback(scope["state"].pop, "direct_send")
            if request.method not in ("GET", "HEAD"):
                try:
                    self._check_origin(request)
                    upload = held.enter_context(closing(Upload(receive, self._memory)))
                    if scope["path"] == STREAMED_PATH and await run_in_threadpool(is_organiser, request):
                        upload.move_to(self._disk)
                        receive = upload.receive
                    else:
                        receive = await self._buffered(request, upload, held)
                except RefusalError as refusal:
                    await refusal_response(request, refusal)(scope, receive, send_hardened)
                    return
            # Only now, or a request opened before the fight could deliver its placements after it.
            request.state.arrived_at = self._site.backend.now()
            await self._app(scope, receive, send_hardened)

    async def _buffered(self, request: Request, upload: Upload, held: ExitStack) -> Receive:
        """Reads the whole body, up to the limit, and gives it again to the routes."""
        declared = request.headers.get("content-length", "")
        limit = await _limit(request, MAX_BODY, int(declared) if declared.isdecimal() else 0)
        body = bytearray()
        while True:
            message = await upload.receive()
            body += message.get("body", b"")
            limit = await _limit(request, limit, len(body))
            if not message.get("more_body"):
                break
            if limit > MAX_BODY:
                upload.move_to(self._disk)
                return await _spooled(request, upload, body, limit, held)
        # Counting brackets spares nearly every request a second parsing.
        if _is_checked_json(request) and (len(body) > MAX_BODY or body.count(b"[") + body.count(b"{") > MAX_NESTING):
            await run_in_threadpool(_check_nesting, body)
        waiting = [{**message, "body": bytes(body)} if message["type"] == "http.request" else message]

        async def replay() -> Message:
            return waiting.pop() if waiting else await upload.receive()

        return replay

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


def direct_send(scope: Scope) -> Send:
    """For a stream whose headers have gone out: its many messages need none of the layers in between."""
    send: Send = scope["state"]["direct_send"]
    return send


async def _spooled(request: Request, upload: Upload, begun: bytearray, limit: int, held: ExitStack) -> Receive:
    """The rest of an organiser's large body, by way of a file."""
    with _on_disk():
        file = held.enter_context(_nameless_file())
        await run_in_threadpool(file.write, begun)
        begun.clear()
        while True:
            message = await upload.receive()
            if message["type"] == "http.disconnect":
                return upload.receive
            await _limit(request, limit, upload.size)
            await run_in_threadpool(file.write, message.pop("body", b""))
            if not message.get("more_body"):
                break
        file.seek(0)
    if _is_checked_json(request):
        await run_in_threadpool(lambda: _check_nesting(file.read()))
        file.seek(0)

    async def replay() -> Message:
        if file.tell() == upload.size:
            return await upload.receive()
        piece = await run_in_threadpool(file.read, MEGABYTE)
        return {"type": "http.request", "body": piece, "more_body": file.tell() < upload.size}

    return replay


def _nameless_file() -> IO[bytes]:
    return tempfile.TemporaryFile(prefix="street-capture-")


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError("unwritable_file", file=tempfile.gettempdir(), cause=error.strerror) from error


def _is_checked_json(request: Request) -> bool:
    return "json" in request.headers.get("content-type", "") and request.scope["path"] not in GAME_FILE_PATHS


async def _limit(request: Request, limit: int, size: int) -> int:
    """The limit that holds for a body of this size. Only a large one is worth asking whose it is."""
    if size > limit == MAX_BODY and await run_in_threadpool(has_organisers_key, request):
        limit = MAX_ORGANISERS_BODY
        if (path := request.scope["path"]) in GAME_FILE_PATHS:
            limit = game_files.MAX_MEGABYTES * MEGABYTE + (0 if path.startswith("/api/") else _FORM_BYTES)
    if size > limit:
        if limit != MAX_BODY and request.scope["path"] in GAME_FILE_PATHS:
            raise TooLargeError("game_upload_too_large", limit=game_files.MAX_MEGABYTES)
        raise TooLargeError("body_too_large", megabytes=limit // MEGABYTE)
    return limit


def _check_nesting(body: bytes | bytearray) -> None:
    """Other faults of the JSON are the route's to name."""
    check_values(body)
    try:
        parse_json(body.decode(errors="replace"))
    except RefusalError as refusal:
        if refusal.code == "nested_too_deep":
            raise
