"""What is still wrong with a game's set-up, or missing from it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from app.maps.board_file import demo_board
from app.maps.checks import Finding, check_board, check_size
from app.models.game import Game
from app.rules import classic
from app.rules.house_rules import Event
from app.rules.ranks import Rank
from app.services.organising.schedule import planned_fights
from app.services.organising.steps import Step
from app.services.teams.decks import rank_counts

# The rank that each classic special round is about.
STARRING = {Event(event): Rank(special.ranks[0]) for event, special in classic.SPECIALS.items()}
SHORTEST_RUN_SECONDS = 5 * 60
NIGHT_ENDS_AT = 6


@dataclass(frozen=True, slots=True)
class Concern:
    """None stops a game. A warning is probably a mistake, and the others are worth a thought."""

    step: Step
    code: str
    params: Mapping[str, object] = field(default_factory=dict)
    is_warning: bool = True


def concerns(game: Game) -> list[Concern]:
    found = [*_people(game), *_decks(game), *_timetable(game)]
    if game.town.with_values({}) == demo_board():
        found.append(Concern(Step.BOARD, "invented_town", is_warning=False))
    if not game.setup.options.organiser_phone:
        found.append(Concern(Step.VISIBILITY, "no_phone"))
    return found


def board_findings(game: Game) -> list[Finding]:
    town, teams = game.town, len(game.teams)
    findings = check_board(town, teams, game.clock.report_seconds, game.clock.round_seconds)
    return findings + (check_size(town, teams) if town.is_to_scale else [])


def _people(game: Game) -> Iterator[Concern]:
    sizes = [len(team.players_in(1)) for team in game.teams]
    if max(sizes) - min(sizes) > 1:
        yield Concern(Step.PLAYERS, "uneven_teams", {"fewest": min(sizes), "most": max(sizes)})
    if unnamed := [team.name for team in game.teams if not any(player.is_named for player in team.players)]:
        yield Concern(Step.PLAYERS, "no_nicknames", {"teams": ", ".join(unnamed)}, is_warning=False)
    for team in game.teams:
        counts = Counter(player.name for player in team.players_in(1))
        if repeated := [name for name, count in counts.items() if count > 1]:
            yield Concern(Step.PLAYERS, "nickname_twice", {"team": team.id, "names": ", ".join(repeated)})


def _decks(game: Game) -> Iterator[Concern]:
    decks = {team.name: rank_counts(team.deck_in(1)) for team in game.teams}
    for team in game.teams:
        if decks[team.name].total() < len(team.players_in(1)):
            yield Concern(Step.DECKS, "cards_lacking", {"team": team.id})
    if len({frozenset(deck.items()) for deck in decks.values()}) > 1:
        yield Concern(Step.DECKS, "decks_differ", is_warning=False)
    scheduled = {game.rules.event_in(number) for number in game.rules.events}
    for event, rank in ((event, rank) for event, special in game.rules.specials.items() for rank in special.ranks):
        if event in scheduled and (lacking := [name for name, deck in decks.items() if not deck[rank]]):
            yield Concern(Step.DECKS, "event_without_rank", {"event": event, "card": rank, "teams": ", ".join(lacking)})


def _timetable(game: Game) -> Iterator[Concern]:
    clock, rules = game.clock, game.rules
    if clock.round_seconds - clock.report_seconds < SHORTEST_RUN_SECONDS:
        yield Concern(Step.TIMETABLE, "little_time_to_run")
    if rules.twist_in(rules.rounds).raiders:
        yield Concern(Step.TIMETABLE, "pearl_harbor_last")
    if not rules.last_round_points_per_street and (not rules.points_per_street or rules.rounds == 1):
        yield Concern(Step.TIMETABLE, "no_points")
    if clock.starts_at is None:
        yield Concern(Step.TIMETABLE, "no_start", is_warning=False)
        return
    zone = ZoneInfo(game.setup.options.time_zone)
    fights = planned_fights(clock, rules.rounds, game.setup.breaks)
    if any(datetime.fromtimestamp(fight, zone).hour < NIGHT_ENDS_AT for fight in fights):
        yield Concern(Step.TIMETABLE, "at_night")
