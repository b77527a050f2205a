"""A live screen is one route with three answers: the page, its changing part, and a stream of that part."""

import hashlib
from collections.abc import Callable, Hashable, Mapping

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from app.models.access import Access, Role
from app.models.game import Game
from app.services.core.games import read_game
from app.services.views.desk.help_calls import open_calls
from app.web.http import paths
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.live.broadcast import Feed, Frame
from app.web.live.in_turn import InTurn
from app.web.live.streams import Stream, carries_streams
from app.web.middleware.drawing_wait import waiting_for_maps
from app.web.render.templates import page, render
from app.words.names import Names
from app.words.stand_ins import with_stand_ins_in

Context = Mapping[str, object]


def live_screen(
    request: Request, subject: str, screen: str, look: Callable[[], tuple[Context, float | None]], audience: Hashable
) -> Response:
    """Serves the templates `<screen>.html` and `<screen>_live.html`.

    `look` gives their context, and the deadline at which it changes by itself. All requests with the same
    `audience` must be entitled to the same context, since they share one rendering of it. A context that is
    given again, as the same object, is not rendered again.
    """
    site, language = site_of(request), language_of(request)
    part = f"{screen}_live.html"
    rendered: tuple[Context, str] | None = None

    def frame() -> Frame:
        context, valid_until = look()
        nonlocal rendered
        if rendered is None or context is not rendered[0]:
            rendered = context, render("parts/live_part.html", language, {**context, "live_template": part})
        return Frame(rendered[1], valid_until)

    def view() -> Response:
        text = frame().text
        tag = _tag(text)
        headers = {"ETag": tag, "X-Now": f"{site.backend.now():.3f}"} | ({} if may_stream else {"No-Streams": "1"})
        return Response(status_code=304, headers=headers) if known == tag else HTMLResponse(text, headers=headers)

    def whole_page() -> Response:
        return page(request, f"{screen}.html", {**look()[0], "live_template": part})

    match request.query_params.get("live"):
        case "stream":
            return _stream(request, Feed(subject, (screen, language, audience), waiting_for_maps(frame), _encode))
        case "view":
            known, may_stream = request.headers.get("if-none-match", "").removeprefix("W/"), carries_streams(request)
            return InTurn(request, subject, view, (screen, audience, known, may_stream))
    return InTurn(request, subject, whole_page, (screen, audience))


def game_screen(
    request: Request,
    game_id: str,
    screen: str,
    view: Callable[[Game, float], object],
    audience: Hashable = None,
    sources: Callable[[Game, float], object] | None = None,
) -> Response:
    """A live screen of a street game. If a token or key opened it, it ends when that does.

    A view that is dear to build can name all its `sources`, and is then built only when they change.
    """
    backend, language = site_of(request).backend, language_of(request)
    token: str | None = getattr(request.state, "token", None)
    built: tuple[object, Context] | None = None

    def look() -> tuple[Context, float | None]:
        # Taken first, so that a deadline passing during the read leaves the view expired, not stale.
        asked_at = backend.now()
        game = read_game(backend, game_id)
        holder = request.state.recheck(game) if token else None
        nonlocal built
        now = backend.now()
        is_referee = isinstance(holder, Access) and holder.actor.role is Role.REFEREE
        current = (sources(game, now), is_referee and game.play.help_calls) if sources else object()
        if built is None or built[0] != current:
            shown = with_stand_ins_in(game, language)
            calls = {"help_calls": open_calls(shown), "help_desk": paths.desk(game_id)} if is_referee else {}
            built = current, {"view": view(shown, now), "names": Names.of(game, language), **calls}
        return built[1], valid_until(game, asked_at)

    return live_screen(request, game_id, screen, look, (token, audience))


def valid_until(game: Game, asked_at: float) -> float | None:
    return None if game.is_finished else game.clock.next_deadline(asked_at)


def _stream(request: Request, feed: Feed) -> Response:
    now, known = site_of(request).backend.now, request.query_params.get("known")

    def heartbeat() -> bytes:
        # Always a message of its own, by which a page tells a proxy that buffers.
        return f"event: beat\ndata: {now():.3f}\n\n".encode()

    def opening(view: bytes) -> bytes:
        """A phone that wakes opens a new stream, and mostly has the view already."""
        is_known = known and view.partition(b"\n")[0].endswith(f" {known}".encode(errors="replace"))
        return heartbeat() if is_known else view

    return Stream(request, feed, heartbeat, opening, compress=True)


def _encode(html: str, now: float) -> bytes:
    data = html.replace("\r\n", "\n").replace("\r", "\n").replace("\n", "\ndata: ")
    return f"id: {now:.3f} {_tag(html)}\nevent: view\ndata: {data}\n\n".encode()


def _tag(html: str) -> str:
    return f'"{hashlib.blake2b(html.encode(), digest_size=12).hexdigest()}"'
