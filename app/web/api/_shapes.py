"""The API's answers."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.models.access import Actor, Role
from app.models.desk import Announcement, Correction, Dispute, Retake
from app.models.game import Game
from app.models.question import Question
from app.models.sheet import Amendment
from app.rules.clock import Phase
from app.rules.legality import Forbidden
from app.services.core.games import Call
from app.services.core.input_shapes import PlacementInput
from app.services.desk.open_questions import questions_of
from app.services.practice.scenarios import describe
from app.services.round.needs_referee import attention
from app.services.round.preview import pick_choices, preview_version
from app.services.views.public import public_view
from app.services.views.teams.player import squad_of
from app.web.render.error_answers import STATUSES, Problem

PROBLEMS: dict[int | str, dict[str, Any]] = {status: {"model": Problem} for status in STATUSES.values()}


def game_router(path: str = "") -> APIRouter:
    return APIRouter(prefix="/api/v1/games/{game_id}" + path, responses=PROBLEMS)


class TeamState(BaseModel):
    id: str
    name: str
    colour: str
    symbol: str
    saved: bool


class ConflictState(BaseModel):
    street: str
    players: list[str] = Field(description="Those in doubt.")
    alters_result: bool


class Orders(BaseModel):
    player: str
    card: str
    street: str
    mates: list[str] = Field(description="The others of the squad.")


class GameState(BaseModel):
    """Moments are seconds since the epoch. The keys after `now` come only with a token."""

    id: str
    name: str
    phase: Phase
    paused: bool
    round: int
    rounds: int
    published: int
    event: str | None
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
    announcement: str | None = Field(description="The latest that is meant for everyone.")
    retake: Retake | None = Field(description="Why the first unpublished round is judged or played a second time.")
    now: float
    placements: list[PlacementInput] = Field(default=[], description="A team's own, in the first unpublished round.")
    orders: Orders | None = Field(default=None, description="A player's own, or null if not placed.")
    version: int = Field(default=0, description="The `base_version` for that team's next write.")
    pick_choices: dict[str, list[str]] = Field(default={}, description="After the fight, for each Hypnotist.")
    forbidden: dict[str, Forbidden] = Field(default={}, description="That team's saved stands that will be ignored.")
    amendments: dict[str, list[Amendment]] = Field(default={}, description="By team: what was said after the fight.")
    announcements: list[Announcement] = Field(default=[], description="Those that stand, newest first.")
    players: list[str] = Field(default=[], description="A team's own, or for a referee everybody's.")
    corrections: list[Correction] = Field(default=[], description="For a referee.")
    disputes: list[Dispute] = Field(default=[], description="For a referee: those of this round.")
    questions: dict[int, Question] = Field(default={}, description="By id: disputes and requests of earlier rounds.")
    conflicts: list[ConflictState] = Field(default=[], description="For a referee after the fight: one for a street.")
    needs_referee: bool = Field(default=False, description="For a referee: the round will not publish by itself.")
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
        announcement=view.announcement,
        retake=view.retake,
        now=now,
    )
    if actor and actor.role is Role.CAPTAIN:
        _add_for_team(state, game, actor.seat, is_fought=view.is_fought)
    elif actor and actor.role is Role.PLAYER:
        state.orders = _orders(game, actor.seat)
    elif actor and actor.role is Role.REFEREE:
        _add_for_referee(state, game, is_fought=view.is_fought)
    return state


def answer(call: Call, game: Game) -> GameState:
    """To a write: the game as its caller may see it."""
    return game_state(game, call.backend.now(), call.actor)


def _orders(game: Game, player: str) -> Orders | None:
    squad = {line.player: line for line in squad_of(game, player)}
    own = squad.pop(player, None)
    return Orders(player=player, card=own.card, street=own.street, mates=list(squad)) if own else None


def _add_for_team(state: GameState, game: Game, team_id: str, *, is_fought: bool) -> None:
    sheet = game.sheet(team_id)
    state.placements, state.version = list(map(PlacementInput.of, sheet.placements)), sheet.version
    state.forbidden = game.reach(team_id).ignored(sheet.placements)
    state.announcements = game.announcements_for(team_id)
    if asked := questions_of(game, team_id):
        state.questions = {each.id: each for each in asked}
    state.players = [player.id for player in game.team(team_id).players_in(game.round)]
    if is_fought:
        state.amendments = {team_id: list(sheet.amendments)}
        choices = pick_choices(game).items()
        state.pick_choices = {line.player: targets for line, targets in choices if line.team == team_id}


def _add_for_referee(state: GameState, game: Game, *, is_fought: bool) -> None:
    state.versions = {team.id: game.sheet(team.id).version for team in game.teams}
    state.corrections = list(game.play.corrections)
    state.questions = {each.id: each for each in game.play.questions}
    state.announcements = [each for each in reversed(game.play.announcements) if not each.is_withdrawn]
    state.players = [player.id for team in game.teams for player in team.players_in(game.round)]
    if is_fought:
        found = attention(game)
        state.amendments = {team.id: list(game.sheet(team.id).amendments) for team in game.teams}
        state.disputes, state.needs_referee = list(game.play.disputes), found.needs_referee
        state.pick_choices = {line.player: targets for line, targets in found.pick_choices.items()}
        state.conflicts = [
            ConflictState(street=each.street, players=each.players, alters_result=each.alters_result)
            for each in found.conflicts
        ]
        state.preview, state.preview_version = describe(found.preview), preview_version(game)
