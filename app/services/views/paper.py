"""What goes on paper: the organiser's knowledge of a game, with its timetable and its published rounds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from app.maps.board_file import BoardFile
from app.models.access import Access
from app.models.game import Game
from app.models.play import Publication
from app.models.setup import Options, Team
from app.rules.house_rules import Rules
from app.rules.scoring import places
from app.rules.state import State
from app.services.access.tokens import as_held_now
from app.services.core.backend import Backend
from app.services.desk.corrections import closed_from_now
from app.services.views.audience.scoring import round_points
from app.services.views.keepsakes.tales import Tale, tales_of
from app.store.games import publications


@dataclass(frozen=True, slots=True)
class Played:
    """A published round. The state after it is the one that the next began with, referees' corrections included."""

    points: Mapping[str, int]
    corrections: Mapping[str, int]
    after: State
    cut_off: frozenset[str]


@dataclass(frozen=True, slots=True)
class PaperRound:
    number: int
    # None until the game has a start time.
    fight_at: float | None
    event: str | None
    street_value: int
    break_seconds: int
    # None until it is published.
    played: Played | None


@dataclass(frozen=True, slots=True)
class Standing:
    team: Team
    place: int
    score: int
    streets: int


@dataclass(frozen=True, slots=True)
class PaperView:
    id: str
    name: str
    town: BoardFile
    closed: tuple[str, ...]
    rules: Rules
    options: Options
    teams: tuple[Team, ...]
    accesses: tuple[Access, ...]
    starts_at: float | None
    round_seconds: int
    report_seconds: int
    rounds: tuple[PaperRound, ...]
    standings: tuple[Standing, ...]
    is_finished: bool
    # Whether the game, or one of its special rounds, has a story or a picture.
    has_story: bool = False
    # Players' and marshals'.
    passes: tuple[Access, ...] = ()
    # Of a finished game, by player.
    tales: Mapping[str, Tale] = field(default_factory=dict)


def read_paper_view(backend: Backend, game: Game) -> PaperView:
    with backend.database.reading() as connection:
        return paper_view(game, publications(connection, game.id)[: game.round - 1])


def _has_story(game: Game) -> bool:
    theme, specials = game.setup.theme, (game.rules.specials[event] for event in game.rules.events.values())
    return bool(theme.story or theme.picture) or any(special.text or special.picture for special in specials)


def paper_view(game: Game, published: Sequence[Publication]) -> PaperView:
    teams = {team.id: _without_leavers(team, min(game.round, game.rules.rounds)) for team in game.teams}
    scores = game.state.scores
    return PaperView(
        id=game.id,
        name=game.setup.name,
        town=game.town,
        closed=tuple(sorted(closed_from_now(game))),
        rules=game.rules,
        options=game.setup.options,
        has_story=_has_story(game),
        teams=tuple(teams.values()),
        accesses=game.accesses,
        passes=tuple(as_held_now(game, each) for each in game.passes),
        starts_at=game.clock.starts_at,
        round_seconds=game.clock.round_seconds,
        report_seconds=game.clock.report_seconds,
        rounds=_rounds(game, published),
        standings=tuple(
            Standing(with_all_who_played(game, team), place, scores[team], len(game.state.streets_of(team)))
            for team, place in places(scores).items()
        ),
        is_finished=game.is_finished,
        tales=tales_of(game, published) if game.is_finished else {},
    )


def _without_leavers(team: Team, round_number: int) -> Team:
    return replace(
        team,
        players=tuple(each for each in team.players if each.tenure.until is None or round_number < each.tenure.until),
        cards=tuple(each for each in team.cards if each.tenure.until is None or round_number < each.tenure.until),
    )


def with_all_who_played(game: Game, team_id: str) -> Team:
    """Whoever went home early still earned a diploma. Whoever changed team gets the new one's."""
    team = game.team(team_id)
    stayed = (player for player in team.players if player.id not in game.play.transfers)
    return replace(team, players=tuple(player for player in stayed if player.tenure.covers(player.tenure.since)))


def _played(game: Game, published: Sequence[Publication]) -> Iterator[Played]:
    beginnings = [*((each.before, each.closed) for each in published), (game.state, game.play.closed)]
    scores = dict.fromkeys(game.state.scores, 0)
    for publication, (after, closed) in zip(published, beginnings[1:], strict=True):
        points = round_points(game, publication)
        corrections = {team: after.scores[team] - scores[team] - points[team] for team in scores}
        yield Played(points, corrections, after, game.town.board.with_closed(closed).cut_off(after.owners))
        scores = dict(after.scores)


def _rounds(game: Game, published: Sequence[Publication]) -> tuple[PaperRound, ...]:
    rules, clock = game.rules, game.clock
    past = {
        each.result.round: (each.fought_at, played)
        for each, played in zip(published, _played(game, published), strict=True)
    }
    fight_at = clock.fight_at if clock.starts_at is not None else None
    rounds = []
    for number in range(1, rules.rounds + 1):
        pause = game.setup.breaks.get(number, 0) * clock.round_seconds if number < rules.rounds else 0
        moment, played = past.get(number, (fight_at, None))
        rounds.append(PaperRound(number, moment, rules.event_in(number), rules.street_value(number), pause, played))
        if number == game.round and clock.sealed:
            fight_at = clock.following_fight_at
        elif number >= game.round and fight_at is not None:
            fight_at += clock.round_seconds + pause
    return tuple(rounds)
