"""What a referee may know: before the fight who has saved, and after it everything."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.models.access import Actor, Role
from app.models.game import Game
from app.models.setup import Player
from app.models.sheet import Sheet
from app.rules.legality import Forbidden
from app.rules.placement import Placement
from app.rules.resolve import Result
from app.services.preview import pick_choices, preview, preview_version
from app.services.views.public import PublicView, TeamView, public_view


@dataclass(frozen=True, slots=True)
class TeamAtDesk:
    team: TeamView
    players: tuple[Player, ...]
    has_joined: bool
    sheet: Sheet
    # False while the placements are still the captain's secret; the sheet then lacks them.
    is_open: bool


@dataclass(frozen=True, slots=True)
class DeskView:
    public: PublicView
    teams: tuple[TeamAtDesk, ...]
    preview: Result | None
    preview_version: int | None
    pick_choices: Mapping[Placement, list[str]]
    is_tight: bool
    round_seconds: int


@dataclass(frozen=True, slots=True)
class EntryView:
    """All that the form for one team's slip needs."""

    public: PublicView
    at_desk: TeamAtDesk
    deck: tuple[str, ...]
    benched: frozenset[str]
    # Why an ordinary card may not stand in a street; a card's own limits show in the preview.
    forbidden: Mapping[str, Forbidden | None]
    opponents: tuple[str, ...]


def desk_view(game: Game, now: float) -> DeskView:
    public = public_view(game, now, with_hidden_scores=True)
    return DeskView(
        public=public,
        teams=tuple(_at_desk(game, public, team.id) for team in game.teams),
        preview=preview(game) if public.is_fought else None,
        preview_version=preview_version(game) if public.is_fought else None,
        pick_choices=pick_choices(game) if public.is_fought else {},
        is_tight=game.clock.is_tight(now) and game.round < game.rules.rounds,
        round_seconds=game.clock.round_seconds,
    )


def entry_view(game: Game, team_id: str, now: float) -> EntryView:
    public, team, reach = public_view(game, now), game.team(team_id), game.reach(team_id)
    rivals = (rival for rival in game.teams if rival.id != team_id)
    return EntryView(
        public=public,
        at_desk=_at_desk(game, public, team_id),
        deck=tuple(team.deck_in(game.round)),
        benched=game.state.benched,
        forbidden={street: reach.why_not("soldier", street) for street in game.board.streets},
        opponents=tuple(player.id for rival in rivals for player in rival.players_in(game.round)),
    )


def _at_desk(game: Game, public: PublicView, team_id: str) -> TeamAtDesk:
    sheet = game.sheet(team_id)
    is_open = public.is_fought or sheet.saved_by is None or sheet.saved_by.role is Role.REFEREE
    captain = Actor(Role.CAPTAIN, team_id)
    return TeamAtDesk(
        team=public.teams[team_id],
        players=tuple(game.team(team_id).players_in(game.round)),
        has_joined=any(access.actor == captain and access.joined_at for access in game.accesses),
        sheet=sheet if is_open else Sheet(version=sheet.version, saved_at=sheet.saved_at, saved_by=sheet.saved_by),
        is_open=is_open,
    )
