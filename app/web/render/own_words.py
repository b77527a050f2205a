"""Templates' sentences in the words of the game whose page is being rendered, also inside imported macros."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from jinja2 import Environment
from markupsafe import Markup, escape

from app.words.names import Names
from app.words.own_words import OwnWords
from app.words.prepositions import Sentence

_CLASSIC = OwnWords()
_CURRENT: ContextVar[OwnWords] = ContextVar("own_words", default=_CLASSIC)


def install_translations(templates: Environment, language: str) -> None:
    """As Jinja's new-style gettext, which cannot be used because it hides the values from the sentence."""

    def gettext(message: str, /, **values: object) -> Markup:
        if not values:
            return _plain(_CURRENT.get(), language, message)
        return _filled(_CURRENT.get().gettext(language, message, _as_text), values)

    def ngettext(one: str, many: str, count: int, /, **values: object) -> Markup:
        return _filled(_CURRENT.get().ngettext(language, one, many, count, _as_text), {"num": count, **values})

    templates.globals.update(_=gettext, gettext=gettext, ngettext=ngettext)


@lru_cache(maxsize=4096)
def _plain(words: OwnWords, language: str, message: str) -> Markup:
    return _filled(words.gettext(language, message, _as_text), {})


def _filled(sentence: str, values: Mapping[str, object]) -> Markup:
    return Markup(sentence.fitted_to(values) if isinstance(sentence, Sentence) else sentence) % values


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
    """A translation is trusted as markup, and then filled in with `%`."""
    return str(escape(word)).replace("%", "%%")
