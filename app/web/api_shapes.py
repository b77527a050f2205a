"""The API's answers."""

from typing import Any

from pydantic import BaseModel, Field

from app.models.access import Actor, Role
from app.models.game import Game
from app.rules.clock import Phase
from app.rules.house_rules import Event
from app.services.inputs import PlacementInput
from app.services.preview import pick_choices, preview, preview_version
from app.services.scenarios import describe
from app.services.views.public import public_view
from app.web.errors import STATUSES, Problem

PROBLEMS: dict[int | str, dict[str, Any]] = {status: {"model": Problem} for status in STATUSES.values()}


class TeamState(BaseModel):
    id: str
    name: str
    colour: str
    symbol: str
    saved: bool


class GameState(BaseModel):
    """Moments are seconds since the epoch. The keys after `now` come only with a token."""

    id: str
    name: str
    phase: Phase
    paused: bool
    round: int
    rounds: int
    published: int
    event: Event | None
    time_zone: str
    starts_at: float | None
    fight_at: float | None
    report_until: float | None
    next_fight_at: float | None
    teams: list[TeamState]
    owners: dict[str, str]
    cut_off: list[str]
    closed: list[str]
    scores: dict[str, int] | None
    now: float
    placements: list[PlacementInput] = Field(default=[], description="A team's own, in the first unpublished round.")
    version: int = Field(default=0, description="The `base_version` for that team's next write.")
    pick_choices: dict[str, list[str]] = Field(default={}, description="After the fight, for each Hypnotist.")
    versions: dict[str, int] = Field(default={}, description="For a referee: each team's `base_version`.")
    preview: dict[str, Any] = Field(default={}, description="For a referee after the fight, as `adjudicate` gives it.")
    preview_version: int = Field(default=0, description="The `base_version` for publishing that preview.")


def game_state(game: Game, now: float, actor: Actor | None = None) -> GameState:
    """Serialise it without the unset keys."""
    view = public_view(game, now, with_hidden_scores=actor is not None and actor.role is Role.REFEREE)
    scores = {team.id: team.score for team in view.teams.values() if team.score is not None}
    state = GameState(
        id=view.id,
        name=view.name,
        phase=view.phase,
        paused=view.clock.is_paused,
        round=view.round,
        rounds=view.rules.rounds,
        published=view.published,
        event=view.event,
        time_zone=view.clock.time_zone,
        starts_at=view.clock.starts_at,
        fight_at=view.clock.fight_at,
        report_until=view.clock.report_until,
        next_fight_at=view.clock.next_fight_at,
        teams=[
            TeamState(id=team.id, name=team.name, colour=team.colour, symbol=team.symbol, saved=team.has_saved)
            for team in view.teams.values()
        ],
        owners=dict(view.owners),
        cut_off=list(view.cut_off),
        closed=list(view.closed),
        scores=scores if len(scores) == len(view.teams) else None,
        now=now,
    )
    if actor and actor.role is Role.CAPTAIN:
        sheet = game.sheet(actor.seat)
        state.placements, state.version = list(map(PlacementInput.of, sheet.placements)), sheet.version
        if view.is_fought:
            choices = pick_choices(game).items()
            state.pick_choices = {line.player: targets for line, targets in choices if line.team == actor.seat}
    elif actor and actor.role is Role.REFEREE:
        state.versions = {team.id: game.sheet(team.id).version for team in game.teams}
        if view.is_fought:
            state.pick_choices = {line.player: targets for line, targets in pick_choices(game).items()}
            state.preview, state.preview_version = describe(preview(game)), preview_version(game)
    return state
