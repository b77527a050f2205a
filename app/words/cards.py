"""What a rank card says in one game. Its numbers are asked of the rules."""

from dataclasses import dataclass

from app.rules.house_rules import Event, Rules
from app.rules.ranks import Rank
from app.rules.strength import Stance, strength_of
from app.words.catalogue import N_
from app.words.house_rules import house_rule

ABILITIES = {
    Rank.SOLDIER: N_("Always as strong: in attack or defence, alone or in company."),
    Rank.KAMIKAZE: N_("After an attack it rests: in the next round this card may only defend."),
    Rank.COMMANDER: N_("n is the number of people in the squad, the Commander included."),
    Rank.BOULDER: N_("Starts at the hub. Each round it stays, or rolls one street on."),
    Rank.LONER: N_("Has full strength only as a squad of one; in company just 1."),
    Rank.HYPNOTIST: N_("Picks an opponent before cards are shown, who then has no strength. Cannot be hypnotised."),
    Rank.MOLE: N_("Attacks any street, however far. One with a teleport only within the team’s reach."),
}
SWITCH_OF = {
    Rank.KAMIKAZE: "kamikaze_rests_if_unopposed",
    Rank.COMMANDER: "hypnotised_count_for_commander",
    Rank.BOULDER: "idle_boulder_returns_to_hub",
    Rank.LONER: "loner_must_defend_alone",
    Rank.MOLE: "mole_leads_squad",
}
EVENT_OF = {Rank.KAMIKAZE: Event.PEARL_HARBOR, Rank.LONER: Event.LONG_KNIVES, Rank.BOULDER: Event.ROLLING_STONES}


@dataclass(frozen=True, slots=True)
class CardFace:
    """The sentences are untranslated."""

    attack: str
    defence: str
    ability: str
    house_rule: str | None
    # The rank's special round, if this game has it.
    event: Event | None


def card_faces(rules: Rules) -> dict[Rank, CardFace]:
    scheduled = {rules.event_in(number) for number in rules.events}
    return {
        rank: CardFace(
            attack=_strength(rank, rules, defends=False),
            defence=_strength(rank, rules, defends=True),
            ability=ABILITIES[rank],
            house_rule=house_rule(rules, SWITCH_OF[rank]) if rank in SWITCH_OF else None,
            event=EVENT_OF.get(rank) if EVENT_OF.get(rank) in scheduled else None,
        )
        for rank in Rank
    }


def _strength(rank: Rank, rules: Rules, *, defends: bool) -> str:
    return "n" if rank is Rank.COMMANDER else str(strength_of(rank, Stance(rules, None, defends, squad_size=1)).value)
