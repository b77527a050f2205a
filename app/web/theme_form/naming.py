"""Ids for new ranks and special rounds, made from their names when a theme is saved."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace

from app.models.theme import Variant
from app.rules import classic
from app.rules.rank_rule import RankRule
from app.rules.special import Special
from app.web.theme_form.buttons import NEW


def with_lasting_ids(variant: Variant, before: Variant) -> Variant:
    """None is one that the theme had `before`, since cards and played rounds may still bear it."""
    rules = variant.rules
    ranks = _ids(rules.ranks, "rank", {*classic.RANKS, *before.rules.ranks})
    events = _ids(rules.specials, "special", {*classic.SPECIALS, *before.rules.specials})

    def renamed(special: Special) -> Special:
        effects = tuple(replace(each, rank=each.rank and ranks[each.rank]) for each in special.effects)
        return replace(special, effects=effects)

    return replace(
        variant,
        rules=replace(
            rules,
            ranks={ranks[key]: rank for key, rank in rules.ranks.items()},
            deck=tuple(ranks[key] for key in rules.deck),
            specials={events[key]: renamed(special) for key, special in rules.specials.items()},
            events={number: events[key] for number, key in rules.events.items()},
        ),
    )


def _ids(parts: Mapping[str, RankRule] | Mapping[str, Special], nameless: str, taken: set[str]) -> dict[str, str]:
    ids = {key: key for key in parts}
    for key in (key for key in parts if key.startswith(NEW)):
        letters = unicodedata.normalize("NFKD", parts[key].name.lower()).encode("ascii", "ignore").decode()
        name = "_".join(re.findall("[a-z]+", letters))[:30].strip("_") or nameless
        ids[key] = name if name not in {*taken, *ids.values()} else f"{name}_{key.removeprefix(NEW)}"
        while ids[key] in taken:
            ids[key] += "x"
    return ids
