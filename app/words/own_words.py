"""A game's sentences when its theme has other words for things.

Czech declines names, so a word cannot simply be swapped in. `locales/any_name` has a second wording of each sentence
that uses a classic word, which any name fits. It is used once a theme has changed a word that the sentence uses.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import cachetools.func
from babel.messages.pofile import read_po

from app.models.theme import Theme
from app.rules.house_rules import Rules
from app.words.catalogue import LOCALES, N_, translations
from app.words.prepositions import with_fitting_prepositions
from app.words.specials import is_classic

CLASSIC_WORDS = {"captain": N_("captain"), "squad": N_("squad"), "hub": N_("hub")}
# How a sentence shows that it uses a classic word, in any of its forms.
STEMS = {
    "en": {
        "captain": r"captain",
        "squad": r"squad",
        "hub": r"\bhub\b",
        "ranks": r"soldier|kamikaze|commander|boulder|loner|hypnotist|\bmoles?\b|pearl|long knives|rolling stones",
    },
    "cs": {
        "captain": r"kapitán",
        "squad": r"skupin",
        "hub": r"ústředí",
        "ranks": r"pěšá[kc]|kamikaze|velitel(?!sk)|balvan|samotář|hypnotizé[rř]|krte[čk]|pearl|dlouhých nož|rolling",
    },
}
_SLOT = re.compile(r"\{([Cc]aptain|[Ss]quad|[Hh]ub)\}")


@dataclass(frozen=True, slots=True)
class OwnWords:
    """A word is empty where the game keeps the classic one."""

    captain: str = ""
    squad: str = ""
    hub: str = ""
    has_own_ranks: bool = False

    @classmethod
    def of(cls, theme: Theme, rules: Rules) -> "OwnWords":
        return cls(theme.captain, theme.squad, theme.hub, not is_classic(rules))

    def word(self, key: str, language: str) -> str:
        return str(getattr(self, key)) or translations(language).gettext(CLASSIC_WORDS[key])

    def gettext(self, language: str, message: str, quote: Callable[[str], str] = str) -> str:
        """`quote` guards the theme's words against whatever is done with the sentence next."""
        return self._reworded(language, message, translations(language).gettext(message), quote)

    def ngettext(self, language: str, one: str, many: str, count: int, quote: Callable[[str], str] = str) -> str:
        """A name has no plural here, so the second wording is one for every number."""
        return self._reworded(language, one, translations(language).ngettext(one, many, count), quote)

    def _reworded(self, language: str, message: str, usual: str, quote: Callable[[str], str]) -> str:
        wording = any_name_wordings(language).get(message)
        if wording is None or not (stems := _changed_stems(self, language)) or not stems.search(usual):
            return usual

        def fill(slot: re.Match[str]) -> str:
            word = self.word(slot[1].lower(), language)
            return quote(capitalised(word) if slot[1][0].isupper() else word)

        reworded = _SLOT.sub(fill, wording)
        return with_fitting_prepositions(reworded) if language == "cs" else reworded


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=256)
def _changed_stems(words: OwnWords, language: str) -> re.Pattern[str] | None:
    changed = {"captain": words.captain, "squad": words.squad, "hub": words.hub, "ranks": words.has_own_ranks}
    stems = [stem for key, stem in STEMS[language].items() if changed[key]]
    return re.compile("|".join(stems), re.IGNORECASE) if stems else None


@cachetools.func.lru_cache(None)
def any_name_wordings(language: str) -> Mapping[str, str]:
    with (LOCALES / "any_name" / f"{language}.po").open("rb") as source:
        return {str(entry.id): str(entry.string) for entry in read_po(source) if entry.id}
