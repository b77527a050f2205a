"""The themes that come with the program: the classic game, and one for each folder of data/themes."""

import json
from base64 import b64encode

import cachetools.func

from app.models.theme import Theme, Variant
from app.resources import shipped
from app.rules.house_rules import CLASSIC
from app.services.themes.theme_file import load_stored

CLASSIC_ID = "classic"
_CLASSIC_TITLES = {"cs": "Klasická hra", "en": "The classic game"}


@cachetools.func.lru_cache(None)
def shipped_themes(language: str) -> dict[str, Variant]:
    """A folder has the theme's file in each language, and beside them the pictures that they share."""
    themes = {CLASSIC_ID: Variant(Theme(_CLASSIC_TITLES[language]), CLASSIC)}
    for file in sorted(shipped("data").glob(f"themes/*/{language}.json")):
        pictures = {each.stem: b64encode(each.read_bytes()).decode() for each in file.parent.glob("*.webp")}
        themes[file.parent.name] = load_stored(json.loads(file.read_bytes()) | {"pictures": pictures})
    return themes


def is_classic(variant: Variant) -> bool:
    return any(variant == Variant(Theme(title), CLASSIC) for title in _CLASSIC_TITLES.values())
