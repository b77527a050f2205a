"""The verdict on a board's balance, and the changes that it proposes."""

from collections.abc import Mapping

from babel.numbers import format_decimal

from app.maps.balance import Balance
from app.maps.editing.advice import Change
from app.maps.verdict import GAUGES, Concern
from app.words.boards import say_kilometres, say_share
from app.words.catalogue import N_, translations

VERDICTS = {
    "good": N_("The board is ready to play."),
    "warn": N_("The board can be played, but it could be better."),
    "bad": N_("Mend the board before you play on it."),
}
CONCERNS = {
    Concern.UNREACHABLE: N_(
        "Unreachable from the hub: %(streets)s. Only a card that goes anywhere gets there, and they stay cut off."
    ),
    Concern.SHUT_OUT: N_("Too few streets enter the hub: a team has no land linked to it in %(figure)s of its rounds."),
    Concern.CROWDED: N_("There are too few streets for so many teams, so there is soon nothing left to discover."),
    Concern.CHOKE: N_("Too much hangs on one street: %(street)s. Whoever takes it cuts off a large part of the town."),
    Concern.LONG_RUNS: N_("A player runs about %(figure)s in a game, which is a lot for small children."),
    Concern.IDLE: N_("Many streets lie so far aside that most games never reach them."),
}
FIGURES = {
    Concern.UNREACHABLE: N_("Unreachable streets"),
    Concern.SHUT_OUT: N_("Rounds that a team is shut out"),
    Concern.CROWDED: N_("Streets owned in an average round"),
    Concern.CHOKE: N_("Streets cut off at the worst choke point"),
    Concern.LONG_RUNS: N_("A player’s run in a game"),
    Concern.IDLE: N_("Streets that most games never reach"),
}
REMEDIES = {
    "join": N_("Add a junction, if one can really walk through: %(streets)s"),
    "exclude": N_("Take out of play: %(streets)s"),
    "enter_hub": N_("Count as entering the hub: %(streets)s"),
    "split": N_("Split in two: %(streets)s"),
    "teleport": N_("Add a teleport: %(streets)s"),
    "no_teleport": N_("Remove the teleport: %(streets)s"),
}


def verdict_of(concerns: list[Concern]) -> str:
    return "bad" if {Concern.UNREACHABLE, Concern.SHUT_OUT}.intersection(concerns) else "warn" if concerns else "good"


def say_figure(concern: Concern, balance: Balance, language: str = "en") -> str:
    figure = GAUGES[concern].of(balance)
    if concern in (Concern.SHUT_OUT, Concern.CROWDED):
        return say_share(figure, language)
    if concern is Concern.LONG_RUNS:
        return f"{say_kilometres(figure, language)}\N{NO-BREAK SPACE}km"
    return format_decimal(figure, "0.#", locale=language)


def say_concern(concern: Concern, balance: Balance, language: str = "en") -> str:
    return translations(language).gettext(CONCERNS[concern]) % {
        "figure": say_figure(concern, balance, language),
        "street": max(balance.streets, key=lambda street: street.chokes).name,
        "streets": ", ".join(street.name for street in balance.unreachable),
    }


def say_change(change: Change, names: Mapping[str, str], language: str = "en") -> str:
    streets = ", ".join(names[street] for street in change.remedy.streets)
    return translations(language).gettext(REMEDIES[change.remedy.kind]) % {"streets": streets}


def say_effects(change: Change, language: str = "en") -> list[tuple[str, str, str]]:
    """What, before and after. Every change has a bearing on the running."""
    concerns = dict.fromkeys([change.concern, *([Concern.LONG_RUNS] if change.before.metres_a_game else [])])
    return [
        (
            translations(language).gettext(FIGURES[each]),
            say_figure(each, change.before, language),
            say_figure(each, change.after, language),
        )
        for each in concerns
    ]
