"""What the organiser may know: every game, and each one's people and links. Not the placements."""

from dataclasses import dataclass

from app.maps.checks import Finding
from app.models.access import Access, Role
from app.models.game import Game
from app.models.setup import Setup, Team
from app.rules.clock import Clock, Phase
from app.rules.house_rules import SWITCHES, Rules
from app.services.core.backend import Backend
from app.services.organising.checklist import Concern, board_findings, concerns
from app.services.organising.rehearsal import as_set_up, can_reset, changes_in_rehearsal
from app.services.organising.rehearsal_changes import RehearsalChanges
from app.services.organising.schedule import planned_fights
from app.services.teaching.progress import QuizTally, quiz_tallies
from app.services.views.day_plan import Slot, Supplies, day_plan, supplies
from app.services.views.paper import paper_view
from app.services.views.public import PublicView, public_view
from app.store import games


@dataclass(frozen=True, slots=True)
class ListedGame:
    id: str
    name: str
    teams: tuple[Team, ...]
    published: int
    rounds: int
    starts_at: float | None
    time_zone: str
    is_started: bool
    is_finished: bool
    is_rehearsal: bool


@dataclass(frozen=True, slots=True)
class OrganiserView:
    public: PublicView
    teams: tuple[Team, ...]
    accesses: tuple[Access, ...]
    # The real game's, also during a rehearsal.
    setup: Setup
    clock: Clock
    is_rehearsal: bool
    can_reset: bool
    run: int
    changed_switches: int
    # Only before the start.
    concerns: tuple[Concern, ...]
    board_findings: tuple[Finding, ...]
    fights: tuple[float, ...]
    # Only during a rehearsal.
    rehearsal_changes: RehearsalChanges | None = None
    # Only before the start.
    day: tuple[Slot, ...] = ()
    supplies: Supplies | None = None
    practised: frozenset[str] = frozenset()
    quiz: tuple[QuizTally, ...] = ()

    @property
    def team_sizes(self) -> list[int]:
        return [len(team.players_in(1)) for team in self.setup.teams]

    @property
    def deck_sizes(self) -> list[int]:
        return [len(team.deck_in(1)) for team in self.setup.teams]


def list_games(backend: Backend, owner: str) -> list[ListedGame]:
    with backend.database.reading() as connection:
        stored = games.newest_first(connection, owner)
    return [
        ListedGame(
            id=game_id,
            name=setup.name,
            teams=setup.teams,
            published=play.state.round - 1,
            rounds=setup.rules.rounds,
            starts_at=(setup.rehearsal.play if setup.rehearsal else play).clock.starts_at,
            time_zone=setup.options.time_zone,
            is_started=play.clock.starts_at is not None and play.clock.starts_at <= backend.now(),
            is_finished=play.state.round > setup.rules.rounds,
            is_rehearsal=setup.rehearsal is not None,
        )
        for game_id, setup, play in stored
    ]


def organiser_view(game: Game, now: float) -> OrganiserView:
    real, is_waiting = as_set_up(game), game.phase(now) is Phase.WAITING
    paper = paper_view(game, ()) if is_waiting else None
    return OrganiserView(
        public=public_view(game, now),
        teams=game.teams,
        accesses=tuple(each for each in game.links if each.actor.role is not Role.PLAYER),
        setup=real.setup,
        clock=real.clock,
        is_rehearsal=game.setup.rehearsal is not None,
        can_reset=can_reset(game, now),
        run=game.play.run,
        changed_switches=sum(getattr(real.rules, each) != getattr(Rules(), each) for each in SWITCHES),
        concerns=tuple(concerns(game)) if is_waiting else (),
        board_findings=tuple(board_findings(game)) if is_waiting else (),
        fights=tuple(planned_fights(game.clock, game.rules.rounds, game.setup.breaks)) if is_waiting else (),
        rehearsal_changes=changes_in_rehearsal(game),
        day=tuple(day_plan(paper)) if paper else (),
        supplies=supplies(paper) if paper else None,
        practised=real.play.practised,
        quiz=quiz_tallies(real, game.play.quizzed),
    )
