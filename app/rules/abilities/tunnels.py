"""X1 to X3: the card attacks beyond the team's reach."""

from typing import TYPE_CHECKING

from app.rules.abilities.ability import Ability
from app.rules.reasons import N_

if TYPE_CHECKING:
    from app.rules.house_rules import Rules
    from app.rules.legality import Reach


def can_tunnel_to(reach: "Reach", street: str) -> bool:
    """X1."""
    return street not in reach.board.teleports


def leads(rules: "Rules", card: str) -> bool:
    """X2: whether team-mates may follow this card, wherever it is not ignored itself."""
    return rules.mole_leads_squad and rules.has(card, TUNNELS)


TUNNELS = Ability(
    "tunnels",
    label=N_("attacks almost anywhere"),
    rule=N_("Attacks any street, however far. One with a teleport only within the team’s reach."),
    fine_print=N_("What it takes is cut off until you connect it."),
    switch="mole_leads_squad",
    reaches=can_tunnel_to,
)
