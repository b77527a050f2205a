"""Whether the theme in a game's file is such as the editor could have saved."""

from dataclasses import replace

from app.models.setup import Setup
from app.models.theme import Variant
from app.refusals import RefusalError
from app.services.themes.pictures import is_as_stored
from app.services.themes.theme_file import document_of, load_stored


def is_sound_theme(setup: Setup) -> bool:
    theme = setup.theme
    if not all(is_as_stored(*picture) for picture in theme.pictures.items()):
        return False
    # A game that was ended in its first round has none, and one without a theme has no title.
    variant = Variant(replace(theme, title=theme.title or "-"), replace(setup.rules, rounds=1))
    try:
        return load_stored(document_of(variant)).theme == variant.theme
    except RefusalError:
        return False
