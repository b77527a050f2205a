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
