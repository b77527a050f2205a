"""A live screen is one route with three answers: the page, its changing part, and a stream of that part."""

import hashlib
import zlib
from collections.abc import AsyncIterator, Callable, Hashable, Mapping
from contextlib import aclosing
from functools import lru_cache

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from sse_starlette import EventSourceResponse, ServerSentEvent

from app.models.game import Game
from app.services.access import identify
from app.services.games import read_game
from app.web.broadcast import Feed, Frame
from app.web.language import language_of
from app.web.rendering import page, render
from app.web.site import site_of
from app.words.names import Names

HEARTBEAT_SECONDS = 5
# A phone that takes nothing for this long has left without saying so.
SEND_TIMEOUT_SECONDS = 30
_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"

Context = Mapping[str, object]


def live_screen(
    request: Request, subject: str, screen: str, look: Callable[[], tuple[Context, float | None]], audience: Hashable
) -> Response:
    """Serves the templates `<screen>.html` and `<screen>_live.html`.

    `look` gives their context, and the deadline at which it changes by itself. All requests with the same
    `audience` must be entitled to the same context, since they share one rendering of it.
    """
    site, language = site_of(request), language_of(request)
    part = f"{screen}_live.html"

    def frame() -> Frame:
        context, valid_until = look()
        return Frame(render(part, language, context), valid_until)

    match request.query_params.get("live"):
        case "stream":
            look()
            return _stream(request, Feed(subject, (screen, language, audience), frame, _encode))
        case "view":
            text = frame().text
            tag = _tag(text)
            headers = {"ETag": tag, "X-Now": f"{site.backend.now():.3f}"}
            is_known = request.headers.get("if-none-match", "").removeprefix("W/") == tag
            return Response(status_code=304, headers=headers) if is_known else HTMLResponse(text, headers=headers)
    return page(request, f"{screen}.html", {**look()[0], "live_template": part})


def game_screen(
    request: Request, game_id: str, screen: str, view: Callable[[Game, float], object], audience: Hashable = None
) -> Response:
    """A live screen of a street game. If a token opened it, it ends when that token does."""
    backend, language = site_of(request).backend, language_of(request)
    token: str | None = getattr(request.state, "token", None)

    def look() -> tuple[Context, float | None]:
        # Taken first, so that a deadline passing during the read leaves the view expired, not stale.
        asked_at = backend.now()
        game = read_game(backend, game_id)
        if token:
            identify(game, token)
        context = {"view": view(game, backend.now()), "names": Names.of(game, language)}
        return context, valid_until(game, asked_at)

    return live_screen(request, game_id, screen, look, (token, audience))


def valid_until(game: Game, asked_at: float) -> float | None:
    return None if game.is_finished else game.clock.next_deadline(asked_at)


def _stream(request: Request, feed: Feed) -> Response:
    site = site_of(request)
    takes_gzip = "gzip" in request.headers.get("accept-encoding", "")
    pack = _deflated if takes_gzip else bytes
    known = request.query_params.get("known")

    async def messages() -> AsyncIterator[bytes]:
        if takes_gzip:
            yield _GZIP_HEADER
        async with aclosing(site.broadcaster.listen(feed)) as listening:
            # A phone that wakes opens a new stream, and mostly has the view already.
            first = await anext(listening)
            if not known or not first.partition(b"\n")[0].endswith(f" {known}".encode()):
                yield pack(first)
            async for message in listening:
                yield pack(message)

    return EventSourceResponse(
        messages(),
        headers={"Content-Encoding": "gzip"} if takes_gzip else None,
        ping=HEARTBEAT_SECONDS,
        # The library passes bytes through as they are.
        ping_message_factory=lambda: pack(_heartbeat(site.backend.now())),  # type: ignore[arg-type, return-value]
        send_timeout=SEND_TIMEOUT_SECONDS,
    )


@lru_cache(maxsize=256)
def _deflated(message: bytes) -> bytes:
    """A piece that refers to nothing before it, so it is made once and fits into every listener's gzip stream."""
    packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return packer.compress(message) + packer.flush(zlib.Z_FULL_FLUSH)


def _heartbeat(now: float) -> bytes:
    return ServerSentEvent(f"{now:.3f}", event="beat", sep="\n").encode()


def _encode(html: str, now: float) -> bytes:
    return ServerSentEvent(html, event="view", id=f"{now:.3f} {_tag(html)}", sep="\n").encode()


def _tag(html: str) -> str:
    return f'"{hashlib.blake2b(html.encode(), digest_size=12).hexdigest()}"'
