"""What a special round does, in sentences made from its effects."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from app.rules import classic
from app.rules.effects import EFFECTS
from app.rules.house_rules import Event, Rules
from app.words.catalogue import N_

# What the classic game's short sentences leave to the rule sheet.
_CLASSIC_FINE_PRINT: dict[str, str] = {
    Event.PEARL_HARBOR: N_(
        "The squad must capture the street; its Kamikaze then need not rest. A hypnotised Kamikaze is enough, "
        "and the ban follows the players, not their cards.‡"
    ),
    Event.ROLLING_STONES: N_("It must still keep within the team’s reach."),
}


def is_classic(rules: Rules) -> bool:
    """Whether the classic game's own sentences are true of its ranks and special rounds, names and all."""
    return rules.ranks == classic.RANKS and rules.specials == classic.SPECIALS


def effect_sentences(rules: Rules, event: str, about: str | None = None) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each untranslated, with its parameters. `about` keeps only those of one rank."""
    for effect in rules.specials[event].effects:
        if about in (None, effect.rank):
            yield from (
                (sentence, asdict(effect)) for sentence in EFFECTS[effect.effect].sentences(effect, rules.ranks)
            )


def effect_fine_print(rules: Rules, event: str) -> list[str]:
    """Untranslated."""
    if is_classic(rules):
        return [_CLASSIC_FINE_PRINT[event]] if event in _CLASSIC_FINE_PRINT else []
    kinds = (EFFECTS[effect.effect] for effect in rules.specials[event].effects)
    return list(dict.fromkeys(kind.fine_print for kind in kinds if kind.fine_print))
