"""O1 to O3: the card has a position, and moves one street a round."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from app.rules.abilities.ability import Ability
from app.rules.reasons import N_, Forbidden

if TYPE_CHECKING:
    from app.rules.house_rules import Rules
    from app.rules.legality import Reach
    from app.rules.placement import Placement


def moved_boulders(before: Mapping[str, str], standing: Iterable["Placement"], rules: "Rules") -> dict[str, str]:
    """O2. A card whose rank has lost the ability loses its position."""
    idle = () if rules.idle_boulder_returns_to_hub else before.items()
    kept = {card: street for card, street in idle if rules.has(card.partition("/")[2], ONE_STEP)}
    return kept | {each.team_card: each.street for each in standing if rules.has(each.card, ONE_STEP)}


def has_a_step(reach: "Reach", position: str) -> bool:
    """O3, R3: by M3, M4 and O1 alone."""
    return any(reach.is_open(street) for street in (position, *reach.board.neighbours[position]))


def _forbids(reach: "Reach", card: str, street: str) -> Forbidden | None:
    """O1, S3."""
    if reach.board.is_one_step(reach.state.boulders.get(f"{reach.team}/{card}"), street):
        return None
    return None if card.partition("-")[0] in reach.rules.twist_in(reach.state.round).striders else Forbidden.TOO_FAR


ONE_STEP = Ability(
    "one_step",
    label=N_("moves one street a round"),
    rule=N_("Starts at the hub. Each round it stays, or moves one street on."),
    fine_print=N_(
        "It moves even if it loses. It returns to the hub from its team’s cut-off street, "
        "or when it has nowhere to go.‡"
    ),
    is_ruling=True,
    switch="idle_boulder_returns_to_hub",
    forbids=_forbids,
)
