"""What anyone may know: owners, scores, the clock, and which teams have saved."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.maps.board_file import BoardFile
from app.models.desk import Retake
from app.models.game import Game
from app.rules.clock import Phase
from app.rules.house_rules import Rules
from app.rules.scoring import places
from app.services.core.standing import top_ups
from app.services.desk.ceremony import hidden_scores


@dataclass(frozen=True, slots=True)
class TeamView:
    id: str
    name: str
    colour: str
    symbol: str
    # None while the game hides scores.
    score: int | None
    place: int | None
    gained: int | None
    streets: int
    cut_off: int
    has_saved: bool
    is_bot: bool


@dataclass(frozen=True, slots=True)
class ClockView:
    time_zone: str
    starts_at: float | None
    fight_at: float | None
    report_until: float | None
    # The fight that the teams run to next; None when there is no other.
    next_fight_at: float | None
    is_postponed: bool
    is_paused: bool


@dataclass(frozen=True, slots=True)
class Capture:
    street: str
    team: str
    taken_from: str | None


@dataclass(frozen=True, slots=True)
class PublicView:
    id: str
    name: str
    town: BoardFile
    rules: Rules
    phase: Phase
    round: int
    published: int
    clock: ClockView
    teams: Mapping[str, TeamView]
    owners: Mapping[str, str]
    cut_off: tuple[str, ...]
    closed: tuple[str, ...]
    captures: tuple[Capture, ...]
    is_demo: bool
    is_rehearsal: bool
    # The latest that is meant for everyone.
    announcement: str | None
    retake: Retake | None

    @property
    def is_fought(self) -> bool:
        return self.phase in (Phase.REPORTING, Phase.JUDGING)

    @property
    def event(self) -> str | None:
        return None if self.phase is Phase.FINISHED else self.rules.event_in(self.round)

    @property
    def coming_event(self) -> tuple[int, str] | None:
        later = ((number, self.rules.event_in(number)) for number in range(self.round + 1, self.rules.rounds + 1))
        return next(((number, event) for number, event in later if event), None)

    @property
    def standings(self) -> list[TeamView]:
        return sorted(self.teams.values(), key=lambda team: team.place or 0)


def public_view(game: Game, now: float, *, with_hidden_scores: bool = False) -> PublicView:
    hidden = frozenset() if with_hidden_scores else hidden_scores(game)
    cut_off = game.board.cut_off(game.state.owners)
    ranking = places(game.state.scores)
    extra = {each.team: each.points for each in top_ups(game).values()}
    teams = {}
    for team in game.teams:
        owned, is_hidden = game.state.streets_of(team.id), team.id in hidden
        gained = game.last.result.points[team.id] + extra.get(team.id, 0) if game.last else 0
        teams[team.id] = TeamView(
            id=team.id,
            name=team.name,
            colour=team.colour,
            symbol=team.symbol,
            score=None if is_hidden else game.state.scores[team.id],
            place=None if is_hidden else ranking[team.id],
            gained=None if is_hidden else gained,
            streets=len(owned),
            cut_off=len(owned & cut_off),
            has_saved=game.sheet(team.id).is_saved,
            is_bot=team.is_bot,
        )
    fights = game.last.result.fights if game.last else ()
    return PublicView(
        id=game.id,
        name=game.setup.name,
        town=game.town_now,
        rules=game.rules,
        phase=game.phase(now),
        round=min(game.round, game.rules.rounds),
        published=game.round - 1,
        clock=_clock_view(game),
        teams=teams,
        owners=dict(sorted(game.state.owners.items())),
        cut_off=tuple(sorted(cut_off)),
        closed=tuple(sorted(game.play.closed)),
        captures=tuple(Capture(fight.street, fight.captor, fight.owner_before) for fight in fights if fight.captor),
        is_demo=game.setup.options.is_demo,
        is_rehearsal=game.setup.rehearsal is not None,
        announcement=next((each.text for each in game.announcements_for(None)), None),
        retake=None if game.is_finished else game.play.retake,
    )


def _clock_view(game: Game) -> ClockView:
    clock = game.clock
    is_set = clock.starts_at is not None and not game.is_finished
    has_next = is_set and not clock.is_paused and not (clock.sealed and game.round == game.rules.rounds)
    return ClockView(
        time_zone=game.setup.options.time_zone,
        starts_at=clock.starts_at,
        fight_at=clock.fight_at if is_set else None,
        report_until=clock.report_until if is_set and clock.sealed else None,
        next_fight_at=clock.next_fight_at if has_next else None,
        is_postponed=has_next and clock.postponed,
        is_paused=is_set and clock.is_paused,
    )
