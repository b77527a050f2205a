"""The game that a captain practises on. It is played again from the progress for each request, and never stored."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random
from zlib import crc32

from app.models.game import VERSIONS_PER_RUN, Game
from app.models.play import Play, Publication
from app.models.setup import Card, Options, Player, Setup, Team
from app.models.sheet import Sheet
from app.refusals import InvalidError
from app.rules.bots import plan_round
from app.rules.clock import Clock
from app.rules.placement import Placement
from app.rules.state import State
from app.services.practice.progress import ROUNDS, Lines, Progress, Step
from app.services.round.preview import all_placements, outcome_of, pick_choices
from app.services.round.sheet_changes import require_well_formed

# It stands still, inside any report window.
STOPPED = Clock(starts_at=0, is_under_way=True, paused_at=1, report_until=2)


def opening(real: Game, team_id: str) -> Game:
    """Of the real game it takes only what is public or the team's own. Bots get the team's deck, and nobody a name."""
    own, rules, options = real.team(team_id), real.setup.rules, real.setup.options
    numbers, cards = [each.number for each in own.players_in(1)], tuple(map(Card, own.deck_in(1)))

    def mock(team: Team) -> Team:
        players = tuple(Player(f"{team.id}/{number}", f"Player {number}", is_named=False) for number in numbers)
        return Team(team.id, team.name, team.colour, team.symbol, players, cards, is_bot=team.id != team_id)

    events = {number: event for number in range(1, ROUNDS + 1) if (event := rules.event_in(number))}
    setup = Setup(
        real.setup.name,
        tuple(map(mock, real.teams)),
        replace(rules, rounds=ROUNDS, events=events),
        Options(options.time_zone, only_confirmed_count=options.only_confirmed_count),
        theme=real.setup.theme,
    )
    play = Play(STOPPED, State.opening(team.id for team in real.teams), real.play.closed)
    return Game(real.id, real.created_at, real.town, setup, play, accesses=())


def edition_of(game: Game) -> int:
    """Changes with whatever would make the same progress another game."""
    teams = [(team.id, team.players, team.cards) for team in game.teams]
    neighbours = [(street, sorted(others)) for street, others in game.board.neighbours.items()]
    return crc32(repr((teams, neighbours, sorted(game.board.hub_streets), game.rules)).encode())


def played(game: Game, team_id: str, progress: Progress) -> Game:
    """`game` is the opening. Refuses a progress that does not fit it."""
    game = game.with_play(replace(game.play, run=progress.attempt))
    for lines in progress.published:
        game = _published(_fought(game.with_sheet(team_id, Sheet(from_lines(game, team_id, lines)))))
    if game.is_finished or progress.step is Step.PLANNING:
        return game
    placements = from_lines(game, team_id, progress.lines)
    confirmed = frozenset(each.player for each in placements if progress.step is Step.REPORTED)
    version = progress.attempt * VERSIONS_PER_RUN + progress.version
    game = game.with_sheet(team_id, Sheet(placements, version, progress.saved_at, confirmed=confirmed))
    return game if progress.step is Step.SAVED else _fought(game)


def to_lines(game: Game, team_id: str, placements: Iterable[Placement]) -> Lines:
    players, deck, streets = _lists(game, team_id)
    return tuple(
        (
            players.index(each.player),
            deck.index(each.card),
            streets.index(each.street),
            players.index(each.hypnotises) if each.hypnotises else None,
        )
        for each in placements
    )


def from_lines(game: Game, team_id: str, lines: Lines) -> tuple[Placement, ...]:
    players, deck, streets = _lists(game, team_id)
    try:
        placements = tuple(
            Placement(players[player], deck[card], streets[street], None if pick is None else players[pick])
            for player, card, street, pick in lines
        )
    except IndexError:
        raise InvalidError("bad_request") from None
    require_well_formed(game, team_id, placements)
    return placements


def _lists(game: Game, team_id: str) -> tuple[list[str], list[str], tuple[str, ...]]:
    players = [player.id for team in game.teams for player in team.players]
    return players, game.team(team_id).deck_in(1), game.board.streets


def _fought(game: Game) -> Game:
    """The bots plan and pick without a look at the captain's plan, and alike each time that it is played again."""
    random = Random(f"{game.id} {game.play.run} {game.round}")
    for team in (team for team in game.teams if team.is_bot):
        plan = plan_round(game.reach(team.id), [each.id for each in team.players], team.deck_in(1), random)
        game = game.with_sheet(team.id, Sheet(plan))
    for line, targets in pick_choices(game).items():
        if targets and game.team(line.team).is_bot:
            picked = replace(line, hypnotises=random.choice(targets))
            lines = tuple(picked if each == line else each for each in game.sheet(line.team).placements)
            game = game.with_sheet(line.team, Sheet(lines))
    # A phone tells one fight from the next by its time.
    return game.with_clock(replace(STOPPED, sealed=True, fight_at=game.round))


def _published(game: Game) -> Game:
    placements = tuple(all_placements(game))
    result = outcome_of(game, placements)
    record = Publication(game.state, game.play.closed, placements, result, game.round, game.round)
    return replace(game, play=replace(game.play, clock=STOPPED, state=result.after), sheets={}, last=record)
