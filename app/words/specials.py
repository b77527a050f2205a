"""What a special round does, in sentences made from its effects."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from app.rules import classic
from app.rules.effects import EFFECTS
from app.rules.house_rules import Rules


def is_as_classic(rules: Rules, event: str) -> bool:
    """Whether the classic game's own sentence is true of it, names and all."""
    special, usual = rules.specials[event], classic.SPECIALS.get(event)
    if usual is None or special.effects != usual.effects:
        return False
    return all(rules.ranks[rank] == classic.RANKS[rank] for rank in special.ranks)


def effect_sentences(rules: Rules, event: str, about: str | None = None) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each untranslated, with its parameters. `about` keeps only those of one rank."""
    for effect in rules.specials[event].effects:
        if about in (None, effect.rank):
            yield from (
                (sentence, asdict(effect)) for sentence in EFFECTS[effect.effect].sentences(effect, rules.ranks)
            )
