"""The house-rule switches in words, for the set-up and the printed rule sheet."""

from dataclasses import dataclass

from app.rules.house_rules import Rules
from app.words.catalogue import N_


@dataclass(frozen=True, slots=True)
class Wording:
    """The rule that a switch changes, in one sentence for each position. Translate them where they are shown."""

    rule: str
    on: str
    off: str


HOUSE_RULES = {
    "cut_off_streets_score": Wording(
        "T4",
        on=N_("Cut-off streets still score."),
        off=N_("Cut-off streets score nothing."),
    ),
    "zero_strength_takes_neutral": Wording(
        "F4",
        on=N_("The only squad in a neutral street takes it, even with strength 0."),
        off=N_("Strength 0 takes nothing, not even an empty street."),
    ),
    "hypnotised_count_for_commander": Wording(
        "C2",
        on=N_("A Commander counts hypnotised squad-mates too."),
        off=N_("A Commander does not count hypnotised squad-mates."),
    ),
    "kamikaze_rests_if_unopposed": Wording(
        "K2",
        on=N_("A Kamikaze rests even after an attack that nobody opposed."),
        off=N_("A Kamikaze need not rest after an attack that nobody opposed."),
    ),
    "idle_boulder_returns_to_hub": Wording(
        "O2",
        on=N_("A Boulder that stands nowhere for a round returns to the hub."),
        off=N_("A Boulder that stands nowhere for a round keeps its position."),
    ),
    "loner_must_defend_alone": Wording(
        "L2",
        on=N_("A Loner needs to be alone in defence too."),
        off=N_("A defending Loner has full strength even in company."),
    ),
    "mole_leads_squad": Wording(
        "X2",
        on=N_("A Mole takes team-mates along, however far it goes."),
        off=N_("A Mole takes nobody along beyond the team’s reach."),
    ),
    "pearl_harbor_benches_rival_attackers": Wording(
        "E1",
        on=N_("At Pearl Harbor, beaten rival attackers sit out as well as the defenders."),
        off=N_("At Pearl Harbor, only the beaten defenders sit out."),
    ),
}


def house_rule(rules: Rules, switch: str) -> str:
    """The untranslated sentence that holds in a game with these rules."""
    wording = HOUSE_RULES[switch]
    return wording.on if getattr(rules, switch) else wording.off
