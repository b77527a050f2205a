"""Templates' sentences in the words of the game whose page is being rendered, also inside imported macros."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from jinja2 import Environment
from markupsafe import escape

from app.words.names import Names
from app.words.own_words import OwnWords

_CLASSIC = OwnWords()
_CURRENT: ContextVar[OwnWords] = ContextVar("own_words", default=_CLASSIC)


def install_translations(templates: Environment, language: str) -> None:
    templates.install_gettext_callables(  # type: ignore[attr-defined]
        lambda message: _CURRENT.get().gettext(language, message, _as_text),
        lambda one, many, count: _CURRENT.get().ngettext(language, one, many, count, _as_text),
        newstyle=True,
    )


@contextmanager
def words_of(names: object) -> Iterator[None]:
    token = _CURRENT.set(names.own_words if isinstance(names, Names) else _CLASSIC)
    try:
        yield
    finally:
        _CURRENT.reset(token)


def words_in(names: Names, caller: Callable[[], str]) -> str:
    """For `{% call words_in(names) %}`, around a preview of other words than the page's own."""
    with words_of(names):
        return caller()


def _as_text(word: str) -> str:
    """Jinja trusts a translation as markup, and then fills it in with `%`."""
    return str(escape(word)).replace("%", "%%")
