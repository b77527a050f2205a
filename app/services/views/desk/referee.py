"""What a referee may know of the open round: before the fight who has saved, and after it everything."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from app.models.access import Actor, Role
from app.models.desk import ClockJump, Correction, Dispute
from app.models.game import Game
from app.models.question import Question
from app.models.setup import Player
from app.models.sheet import Sheet
from app.rules.comparison import Difference, differences
from app.rules.fight import Fight
from app.rules.placement import Placement
from app.services.desk.ceremony import hidden_scores
from app.services.desk.corrections import is_waiting
from app.services.desk.disputes import dispute_version, lines_in, struck_from, with_and_without
from app.services.desk.open_questions import unanswered
from app.services.round.needs_referee import Attention, attention
from app.services.round.preview import preview_version
from app.services.views.desk.late_messages import LateMessageView, late_messages_view
from app.services.views.desk.slip import SlipView, slip_view, with_absentees_cards
from app.services.views.desk.witnessing import Witnessing, witnessing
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
    teams: Mapping[str, TeamAtDesk]
    nicknames: Mapping[str, str]
    attention: Attention | None
    preview_version: int | None
    is_tight: bool
    round_seconds: int
    only_confirmed_count: bool
    auto_publish: bool
    clock_jump: ClockJump | None
    is_roll_call: bool
    awaits_ceremony: bool
    late_messages: tuple[LateMessageView, ...] = ()
    # Left open in rounds that have been published.
    questions: tuple[Question, ...] = ()
    # They apply once this round is published, and the preview has them.
    waiting_corrections: tuple[Correction, ...] = ()
    is_ending: bool = False
    witnessing: Witnessing | None = None


@dataclass(frozen=True, slots=True)
class EntryView:
    public: PublicView
    at_desk: TeamAtDesk
    slip: SlipView


@dataclass(frozen=True, slots=True)
class DisputeView:
    public: PublicView
    street: str
    lines: tuple[Placement, ...]
    nicknames: Mapping[str, str]
    disputes: tuple[Dispute, ...]
    version: int
    preview_version: int | None
    struck: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Comparison:
    """A street's fight with the people in question and without them. None is an empty street."""

    with_them: Fight | None
    without_them: Fight | None
    differences: tuple[Difference, ...]


def referees_public_view(game: Game, now: float) -> PublicView:
    return public_view(game, now, with_hidden_scores=True)


def nicknames_of(game: Game) -> dict[str, str]:
    return {player.id: player.name for team in game.teams for player in team.players}


def desk_view(game: Game, now: float) -> DeskView:
    public, options = referees_public_view(game, now), game.setup.options
    found = attention(game) if public.is_fought else None
    return DeskView(
        public=public,
        teams={team.id: _at_desk(game, public, team.id) for team in game.teams},
        nicknames=nicknames_of(game),
        attention=found,
        witnessing=witnessing(game, found) if found else None,
        preview_version=preview_version(game) if public.is_fought else None,
        is_tight=game.clock.is_tight(now) and game.round < game.rules.rounds,
        round_seconds=game.clock.round_seconds,
        only_confirmed_count=options.only_confirmed_count,
        auto_publish=options.auto_publish,
        clock_jump=None if game.is_finished else game.play.clock_jump,
        is_roll_call=game.play.roll_call is not None,
        questions=unanswered(game),
        waiting_corrections=tuple(each for each in game.play.corrections if is_waiting(game, each)),
        is_ending=game.play.ending is not None and not game.is_finished,
        awaits_ceremony=game.is_finished and bool(hidden_scores(game)),
        late_messages=late_messages_view(game),
    )


def entry_view(game: Game, team_id: str, now: float) -> EntryView:
    public = referees_public_view(game, now)
    at_desk = _at_desk(game, public, team_id)
    lines = with_absentees_cards(at_desk.sheet)
    return EntryView(public, at_desk, slip_view(game, team_id, lines, with_picks=public.is_fought))


def dispute_view(game: Game, street: str, now: float) -> DisputeView:
    public, lines = referees_public_view(game, now), lines_in(game, street)
    struck = struck_from(game, street) if public.is_fought else []
    return DisputeView(
        public=public,
        street=street,
        lines=(*lines, *struck) if public.is_fought else (),
        struck=frozenset(line.player for line in struck),
        nicknames=nicknames_of(game),
        disputes=tuple(each for each in game.play.disputes if each.street == street),
        version=dispute_version(game, street),
        preview_version=preview_version(game) if public.is_fought else None,
    )


def comparison(game: Game, street: str, players: Collection[str]) -> Comparison:
    """Of a round that has been fought."""
    with_them, without_them = with_and_without(game, street, players)
    changes = differences(with_them.after, without_them.after)
    return Comparison(with_them.fight_in(street), without_them.fight_in(street), changes)


def _at_desk(game: Game, public: PublicView, team_id: str) -> TeamAtDesk:
    team, sheet = game.team(team_id), game.sheet(team_id)
    is_open = public.is_fought or sheet.saved_by is None or sheet.saved_by.role is Role.REFEREE
    captain = Actor(Role.CAPTAIN, team_id)
    return TeamAtDesk(
        team=public.teams[team_id],
        players=tuple(team.players_in(game.round)),
        has_joined=any(access.actor == captain and access.joined_at for access in game.accesses),
        sheet=sheet if is_open else Sheet(version=sheet.version, saved_at=sheet.saved_at, saved_by=sheet.saved_by),
        is_open=is_open,
    )
