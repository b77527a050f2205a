"""A special round tells the players what it changes, and nothing else."""

from dataclasses import asdict

import pytest

from app.rules.effects import EFFECTS
from app.rules.effects.effect import Effect
from app.rules.house_rules import Rules

RAID = "When a squad with the card %s captures a street, the beaten sit out the next round."


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        (Effect("bonus", attack=2, defence=0), "Every attacking squad gets +2."),
        (Effect("bonus", defence=3), "Every defending squad gets +3."),
        (Effect("free_step", "boulder"), "boulder may go any distance within the team’s reach."),
        (Effect("free_step", "soldier"), ""),
        (Effect("points", times=0), "Nobody scores in this round."),
        (Effect("points", times=1), ""),
        (Effect("points", times=2), "This round’s points count 2 times."),
        (Effect("raid", "soldier"), RAID % "soldier"),
        (Effect("raid", "kamikaze"), f"{RAID % 'kamikaze'} That card then need not rest."),
        (Effect("strength", "soldier"), ""),
        (Effect("strength", "soldier", attack=0), "soldier has attack 0."),
        (Effect("strength", "commander", defence=4), "commander has defence 4. n is still added."),
        (Effect("strength", "loner", 9, 8), "loner has attack 9 and defence 8. In company it is still just 1."),
    ],
)
def test_an_effect_says_what_it_changes(effect, said):
    assert " ".join(EFFECTS[effect.effect].sentences(effect, Rules().ranks)) % asdict(effect) == said
