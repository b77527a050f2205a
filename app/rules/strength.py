"""What a card is worth in a fight, and why."""

from functools import cache
from typing import NamedTuple

from app.rules import classic
from app.rules.abilities import ABILITIES, COUNTS_SQUAD
from app.rules.house_rules import Event, Rules
from app.rules.ranks import Rank
from app.rules.reasons import Because as Because
from app.rules.reasons import Strength as Strength


class Stance(NamedTuple):
    """All that a card's worth depends on."""

    rules: Rules
    event: str | None
    defends: bool
    squad_size: int
    hypnotised_mates: int = 0


ATTACK_AND_DEFENCE = {
    Rank(rank): (rule.attack, rule.defence)
    for rank, rule in classic.RANKS.items()
    if COUNTS_SQUAD.id not in rule.abilities
}
HYPNOTISED = Strength(0, Because.HYPNOTISED)

# Programs know these two special rounds' reasons by name.
_NAMED_REASONS: dict[str, Because] = {
    Event.LONG_KNIVES: Because.LONG_KNIVES,
    Event.ROLLING_STONES: Because.ROLLING_STONES,
}
_shared = cache(Strength)


def strength_of(rank: str, stance: Stance) -> Strength:
    """F1, R2, S2, for a person who is not hypnotised."""
    rules, event, defends, _, _ = stance
    rule = rules.ranks[rank]
    if event and (replaced := rules.twist(event).printed.get((rank, defends))) is not None:
        strength = _shared(replaced, _NAMED_REASONS.get(event, Because.SPECIAL_ROUND))
    else:
        strength = _shared(rule.defence, Because.DEFENCE) if defends else _shared(rule.attack, Because.ATTACK)
    for ability in rule.abilities:
        if change := ABILITIES[ability].strength:
            strength = change(strength, stance)
    return strength
