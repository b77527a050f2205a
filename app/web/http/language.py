"""Which language a request is answered in."""

from contextlib import suppress

from starlette.requests import HTTPConnection

from app.words.catalogue import LANGUAGES

COOKIE = "language"
# Slovak speakers read Czech more readily than English.
_UNDERSTOOD = {"cs": "cs", "sk": "cs", "en": "en"}


def language_of(request: HTTPConnection) -> str:
    """The one that the person switched to, or else the browser's favourite among ours."""
    chosen = request.cookies.get(COOKIE)
    if chosen in LANGUAGES:
        return chosen
    best, best_weight = "en", 0.0
    for entry in request.headers.get("accept-language", "").lower().split(","):
        tag, _, weight = entry.replace(" ", "").partition(";q=")
        with suppress(ValueError):
            if (language := _UNDERSTOOD.get(tag.partition("-")[0])) and float(weight or 1) > best_weight:
                best, best_weight = language, float(weight or 1)
    return best
