"""What the checks and the balance test say about a board."""

from babel.numbers import format_decimal, format_percent

from app.maps.checks import Finding
from app.maps.drawing.heat import Measure
from app.words.catalogue import N_, translations

FINDINGS = {
    "no_hub_streets": N_("No street enters the hub, so the board cannot be played yet."),
    "unreachable": N_("These streets are unreachable from the hub. Add a junction, or take them out of play."),
    "duplicate_name": N_("Duplicate name: more than one place is called “%(name)s”. Rename or merge them."),
    "lone_teleport": N_("A lone teleport leads nowhere. Add another, or remove it."),
    "few_hub_streets": N_(
        "Fewer streets enter the hub (%(count)s) than there are teams (%(teams)s), so some team will be shut out."
    ),
    "far_spots": N_(
        "These fight spots are too far to run back from within the report window (over %(limit)s m along the streets)."
    ),
    "close_spots": N_("These streets’ fights would share a corner. Move their fight spots apart."),
    "far_for_round": N_("These streets are too far to reach and return from in one round (over %(limit)s m each way)."),
    "small_board": N_(
        "The board is small for its teams (streets: %(count)s, teams: %(teams)s, streets needed: about %(needed)s). "
        "Make it again with a larger radius or the unnamed paths, or split long streets."
    ),
    "closed_ways": N_("By the map, these are closed to the public. Keep them in play only with the owner’s consent."),
    "busy_roads": N_("These are busy main roads. Decide whether children may run there."),
}

MEASURES = {
    Measure.FIGHTS: N_("Fights a game"),
    Measure.TAKEN: N_("Games in which it is taken"),
    Measure.CHOKES: N_("Streets cut off by its capture"),
    Measure.CUT_OFF: N_("Rounds spent cut off"),
    Measure.METRES: N_("Run from the hub"),
}

# Why an import leaves a street out.
LEFT_OUT = {
    "private": N_("private"),
    "indoors": N_("indoors or in a tunnel"),
    "no_walking": N_("no place to walk"),
    "stub": N_("too short"),
    "unreachable": N_("no way to it from the hub"),
}

# Names for unnamed paths: by a place that has a name, and by a layer of scenery that has none.
PATHS = {
    "by": N_("Path – %(place)s"),
    "landmarks": N_("Path by the landmark"),
    "parks": N_("Path through the green"),
    "water": N_("Path by the water"),
}


def path_words(language: str = "en") -> dict[str, str]:
    return {key: translations(language).gettext(words) for key, words in PATHS.items()}


def say_finding(finding: Finding, language: str = "en") -> str:
    return translations(language).gettext(FINDINGS[finding.code]) % finding.params


def say_measure(measure: Measure, value: float | None, language: str = "en") -> str:
    if value is None:
        return "–"
    if measure in (Measure.TAKEN, Measure.CUT_OFF):
        return say_share(value, language)
    if measure is Measure.METRES:
        return f"{value:.0f}\N{NO-BREAK SPACE}m"
    return format_decimal(value, "0.0", locale=language)


def say_share(share: float, language: str = "en") -> str:
    return format_percent(share, locale=language)


def say_kilometres(metres: float, language: str = "en") -> str:
    return format_decimal(metres / 1000, "0.0", locale=language)
