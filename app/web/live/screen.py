"""A live screen is one route with three answers: the page, its changing part, and a stream of that part."""

from collections.abc import Callable, Hashable, Mapping

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from app.models.access import Access, Role
from app.models.game import Game
from app.services.desk.foresight import UNKNOWN_MOMENT
from app.services.views.desk.help_calls import open_calls
from app.web.http import paths
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.live.broadcast import Feed, Frame
from app.web.live.in_turn import InTurn
from app.web.live.readings import Reading
from app.web.live.readings import valid_until as valid_until
from app.web.live.streams import Stream, carries_streams
from app.web.live.view_events import ViewText, tag_of, view_event
from app.web.middleware.drawing_wait import waiting_for_maps
from app.web.render.templates import page, render
from app.words.names import Names
from app.words.stand_ins import with_stand_ins_in

Context = Mapping[str, object]
ContextOf = Callable[[Game, float, object], Context]
Look = Callable[[], tuple[Context, float | None]]

_UNKNOWN = repr(UNKNOWN_MOMENT)


class _Part:
    """A context that is given again, as the same object, is not rendered again. Nor is one that has a `live_text`."""

    def __init__(self, screen: str, language: str) -> None:
        self.screen, self.language, self.template = screen, language, f"{screen}_live.html"
        self._latest: tuple[Context, ViewText] | None = None

    def html_of(self, context: Context) -> str:
        if "live_text" in context:
            return str(context["live_text"])
        return render("parts/live_part.html", self.language, {**context, "live_template": self.template})

    def text_of(self, context: Context) -> ViewText:
        if self._latest is None or context is not self._latest[0]:
            html = self.html_of(context)
            self._latest = context, self._latest[1] if self._latest and html == self._latest[1] else ViewText(html)
        return self._latest[1]


def live_screen(request: Request, subject: str, screen: str, look: Look, audience: Hashable) -> Response:
    """Serves the templates `<screen>.html` and `<screen>_live.html`.

    `look` gives their context, and the deadline at which it changes by itself. All requests with the same
    `audience` must be entitled to the same context, since they share one rendering of it.
    """
    part = _Part(screen, language_of(request))

    def frame() -> Frame:
        context, deadline = look()
        return Frame(part.text_of(context), deadline)

    return _answer(request, subject, part, look, frame, audience)


def game_screen(
    request: Request,
    game_id: str,
    screen: str,
    view: Callable[[Game, float], object],
    audience: Hashable = None,
    sources: Callable[[Game, float], object] | None = None,
    *,
    is_made_ahead: bool = False,
) -> Response:
    """A live screen of a street game, whose templates get a `view` and the `names`.

    A view that is dear to build can name all its `sources`, and is then built only when they change.
    """
    language = language_of(request)

    def is_referee(holder: object) -> bool:
        return isinstance(holder, Access) and holder.actor.role is Role.REFEREE

    def context_of(game: Game, now: float, holder: object) -> Context:
        shown = with_stand_ins_in(game, language)
        calls = {"help_calls": open_calls(shown), "help_desk": paths.desk(game_id)} if is_referee(holder) else {}
        return {"view": view(shown, now), "names": Names.of(game, language), **calls}

    def all_sources(game: Game, now: float, holder: object) -> object:
        return (sources(game, now), is_referee(holder) and game.play.help_calls) if sources else object()

    kept = kept_while_same(all_sources, context_of)
    return screen_following(request, game_id, screen, kept, audience, is_made_ahead=is_made_ahead)


def kept_while_same(sources: Callable[[Game, float, object], object], context_of: ContextOf) -> ContextOf:
    built: tuple[object, Context] | None = None

    def kept(game: Game, now: float, holder: object) -> Context:
        nonlocal built
        current = sources(game, now, holder)
        if built is None or built[0] != current:
            built = current, context_of(game, now, holder)
        return built[1]

    return kept


def screen_following(
    request: Request,
    game_id: str,
    screen: str,
    context_of: ContextOf,
    audience: Hashable = None,
    *,
    is_made_ahead: bool = False,
) -> Response:
    """`context_of` gets the game, the time, and whose token or key opened the screen. The screen ends when that does.

    One that `is_made_ahead` is rendered for a publication while it waits for it. So until the game is over it must
    read nothing but the game that it is given, and give the publication's time only as a plain number.
    """
    site, part = site_of(request), _Part(screen, language_of(request))
    token: str | None = getattr(request.state, "token", None)
    recheck = request.state.recheck if token else lambda _: None
    ahead: tuple[Game, ViewText] | None = None

    def look() -> tuple[Context, float | None]:
        read = Reading.of(site.backend, game_id)
        return context_of(read.game, read.now, recheck(read.game)), read.valid_until

    def shared_reading() -> Reading:
        return site.broadcaster.once(game_id, lambda: Reading.of(site.backend, game_id))

    def make_ahead() -> None:
        nonlocal ahead
        read = shared_reading()
        if (game := read.foreseen) and not (ahead and ahead[0] is game):
            ahead = game, ViewText(part.html_of(context_of(game, read.now, recheck(game))))

    def frame() -> Frame:
        nonlocal ahead
        read = shared_reading()
        if ahead and ahead[0] is read.as_foreseen:
            # It has the same links, so the token holds.
            return Frame(_with_time_of_publication(ahead[1], read.game), read.valid_until)
        is_fought = read.game.clock.sealed
        ahead = ahead if is_fought else None
        text = part.text_of(context_of(read.game, read.now, recheck(read.game)))
        return Frame(text, read.valid_until, make_ahead if is_made_ahead and is_fought else None)

    return _answer(request, game_id, part, look, frame, (token, audience))


def _with_time_of_publication(text: ViewText, game: Game) -> ViewText:
    if game.last is None or _UNKNOWN not in text:
        return text
    return ViewText(text.replace(_UNKNOWN, repr(game.last.published_at)))


def _answer(
    request: Request, subject: str, part: _Part, look: Look, frame: Callable[[], Frame], audience: Hashable
) -> Response:
    def view() -> Response:
        html = part.html_of(look()[0]).encode()
        tag, now = tag_of(html), site_of(request).backend.now()
        headers = {"ETag": tag, "X-Now": f"{now:.3f}"} | ({} if may_stream else {"No-Streams": "1"})
        return Response(status_code=304, headers=headers) if known == tag else HTMLResponse(html, headers=headers)

    def whole_page() -> Response:
        return page(request, f"{part.screen}.html", {**look()[0], "live_template": part.template})

    match request.query_params.get("live"):
        case "stream":
            return _stream(
                request, Feed(subject, (part.screen, part.language, audience), waiting_for_maps(frame), view_event)
            )
        case "view":
            known, may_stream = request.headers.get("if-none-match", "").removeprefix("W/"), carries_streams(request)
            return InTurn(request, subject, view, (part.screen, audience, known, may_stream))
    return InTurn(request, subject, whole_page, (part.screen, audience))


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
