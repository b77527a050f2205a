"""Shapes that scenarios and requests share."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StringConstraints

from app.reading import Identifier, Sentence
from app.rules.house_rules import Rules
from app.rules.placement import Placement
from app.services.core.rule_shapes import Id, RankInput, SpecialInput, check_references, merged_ranks, merged_specials

MAX_ROUNDS = 99
MAX_DECK = 30

RoundNumber = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
Points = Annotated[int, Field(ge=0, le=100)]
# A team's id is part of addresses and of every player's id.
TeamId = Annotated[str, StringConstraints(pattern=r"^\w([\w .-]{0,38}\w)?$")]


class Input(BaseModel):
    """A misspelt key is refused, since skipping it would silently change a game."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class PlacementInput(Input):
    player: Identifier
    card: Identifier
    street: Identifier
    hypnotises: Identifier | None = None

    @classmethod
    def of(cls, placement: Placement) -> "PlacementInput":
        pick = {"hypnotises": placement.hypnotises} if placement.hypnotises else {}
        return cls(player=placement.player, card=placement.card, street=placement.street, **pick)

    def to_placement(self) -> Placement:
        return Placement(self.player, self.card, self.street, self.hypnotises)


class Versioned(Input):
    base_version: int | None = Field(default=None, description="Gets 409 if the record or preview has changed since.")


class Reasoned(Input):
    reason: Sentence


class PlacementsInput(Versioned):
    placements: list[PlacementInput] = Field(max_length=100)

    def to_placements(self) -> list[Placement]:
        return [each.to_placement() for each in self.placements]


class RulesInput(Input):
    """What is left out keeps its default. `events` replaces the whole schedule."""

    rounds: RoundNumber | None = None
    events: dict[RoundNumber, Identifier] | None = None
    cut_off_streets_score: StrictBool | None = None
    zero_strength_takes_neutral: StrictBool | None = None
    hypnotised_count_for_commander: StrictBool | None = None
    kamikaze_rests_if_unopposed: StrictBool | None = None
    idle_boulder_returns_to_hub: StrictBool | None = None
    loner_must_defend_alone: StrictBool | None = None
    mole_leads_squad: StrictBool | None = None
    pearl_harbor_benches_rival_attackers: StrictBool | None = None
    points_per_street: Points | None = None
    last_round_points_per_street: Points | None = None
    ranks: dict[Id, RankInput | None] = Field(default={}, description="Changed and new ones. null removes one.")
    specials: dict[Id, SpecialInput | None] = Field(default={}, description="The same, for special rounds.")
    deck: Annotated[tuple[Identifier, ...], Field(min_length=1, max_length=MAX_DECK)] | None = Field(
        default=None, description="Ranks. A team of n gets the first n, and the last one repeats."
    )

    def to_rules(self, place: str = "rules.") -> Rules:
        """`place` is where a refusal says that these keys are."""
        given = self.model_dump(exclude_none=True, exclude={"ranks", "specials"})
        rules = Rules(**given, ranks=merged_ranks(self.ranks, place), specials=merged_specials(self.specials, place))
        check_references(rules, place)
        return rules
