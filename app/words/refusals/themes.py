"""Faults of home-made ranks, special rounds and themes."""

from app.words.catalogue import N_

MESSAGES = {
    "unknown_value": N_("“%(value)s” is not known."),
    "effect_twice": N_("“%(field)s” repeats an effect that this special round has already."),
    "rank_removed": N_("“%(field)s” still uses the rank “%(name)s”, which was removed."),
    "special_removed": N_("“%(field)s” still uses the special round “%(name)s”, which was removed."),
}
