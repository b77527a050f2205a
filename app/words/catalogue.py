"""The gettext catalogues. English is the source; Czech is one .po file for each part of the product."""

import gettext
from functools import cache
from io import BytesIO

import cachetools.func
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from app.resources import PACKAGE
from app.words.prepositions import with_fitting_prepositions

LANGUAGES = {"cs": "Čeština", "en": "English"}
LOCALES = PACKAGE / "locales"


def N_(message: str) -> str:
    """Marks a message for translation where it is defined; it is translated where it is used."""
    return message


class _Czech(gettext.GNUTranslations):
    def gettext(self, message: str) -> str:
        return with_fitting_prepositions(super().gettext(message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return with_fitting_prepositions(super().ngettext(msgid1, msgid2, n))


# The cache in front has quicker hits.
@cache
@cachetools.func.lru_cache(None)
def translations(language: str) -> gettext.NullTranslations:
    """Compiled in memory, so there is no .mo file to go stale or to be left out of a wheel."""
    merged, compiled = Catalog(locale=language), BytesIO()
    for path in sorted((LOCALES / language).glob("*.po")):
        with path.open("rb") as source:
            for message in read_po(source, locale=language):
                merged[message.id] = message
    write_mo(compiled, merged)
    compiled.seek(0)
    return _Czech(compiled) if language == "cs" else gettext.GNUTranslations(compiled)
