"""The rounds and the deck that suit a game's children and its board. docs/advice.md gives the method."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from app.maps.checks import METRES_A_SECOND
from app.maps.walking import walks_from_hub
from app.models.game import Game
from app.models.setup import AgeGroup
from app.rules.abilities import HYPNOTISES, ONE_STEP, TUNNELS, Ability
from app.rules.board import Board
from app.rules.ranks import default_deck, rank_of


@dataclass(frozen=True, slots=True)
class Children:
    """Assumed, and never measured."""

    metres_a_second: float
    minutes_of_play: int
    too_hard: tuple[Ability, ...]


AGE_GROUPS: dict[AgeGroup, Children] = {
    6: Children(1.5, 80, (HYPNOTISES, ONE_STEP, TUNNELS)),
    9: Children(2.0, 120, (HYPNOTISES,)),
    12: Children(METRES_A_SECOND, 150, ()),
}
# Each divides an hour, so fights keep to the marks of a watch.
ROUND_MINUTES = (10, 12, 15, 20, 30, 60)
FEWEST_ROUNDS, MOST_ROUNDS = 3, 12
MINUTES_TO_TELL = 1
MINUTES_TO_CONFER = 2
SECONDS_A_PLAYER = 15
# For a board that is not to scale.
USUAL_FURTHEST_METRES = 500


@dataclass(frozen=True, slots=True)
class TimetableAdvice:
    rounds: int
    round_minutes: int
    report_minutes: int
    events: Mapping[int, str]
    # What it follows from.
    metres: int
    is_to_scale: bool
    walk_minutes: int
    planning_minutes: int
    largest_team: int
    minutes_of_play: int

    @property
    def is_board_too_large(self) -> bool:
        """Whether even the fewest rounds outlast the children, or the longest round is too short for the walk."""
        needed = self.report_minutes + self.planning_minutes + self.walk_minutes
        return self.rounds * self.round_minutes > self.minutes_of_play or needed > self.round_minutes


@dataclass(frozen=True, slots=True)
class DeckAdvice:
    """One deck for all teams, so that a smaller team has the same choice."""

    cards: tuple[str, ...]
    too_hard: tuple[str, ...]
    # Ranks that tunnel, on a board with nowhere to tunnel to.
    needless: tuple[str, ...]


def advise_timetable(game: Game) -> TimetableAdvice:
    """A round is the way back, the report, the planning and the way out, all for the furthest fight spot."""
    children, largest = AGE_GROUPS[game.setup.options.youngest], _largest_team(game)
    metres = _furthest_metres(game)
    walk = max(1, ceil(metres / children.metres_a_second / 60))
    planning = MINUTES_TO_CONFER + ceil(largest * SECONDS_A_PLAYER / 60)
    needed = walk + MINUTES_TO_TELL + planning + walk
    length = next((each for each in ROUND_MINUTES if each >= needed), ROUND_MINUTES[-1])
    rounds = min(MOST_ROUNDS, max(FEWEST_ROUNDS, children.minutes_of_play // length))
    return TimetableAdvice(
        rounds=rounds,
        round_minutes=length,
        report_minutes=min(walk + MINUTES_TO_TELL, length // 2),
        events=_events_spread(game, rounds),
        metres=metres,
        is_to_scale=game.town.is_to_scale,
        walk_minutes=walk,
        planning_minutes=planning,
        largest_team=largest,
        minutes_of_play=children.minutes_of_play,
    )


def advise_deck(game: Game) -> DeckAdvice:
    rules, children = game.rules, AGE_GROUPS[game.setup.options.youngest]
    ranks = dict.fromkeys(rules.deck)
    too_hard = [rank for rank in ranks if any(rules.has(rank, each) for each in children.too_hard)]
    tunnelling = [rank for rank in ranks if rules.has(rank, TUNNELS) and rank not in too_hard]
    needless = tunnelling if _is_shallow(game.board) else []
    order = [rank for rank in rules.deck if rank not in (*too_hard, *needless)]
    if not order:
        return DeckAdvice(default_deck(_largest_team(game), rules.deck), (), ())
    # A large team goes through the ranks again, or most of its children would hold the same card.
    size = _largest_team(game)
    return DeckAdvice(default_deck(size, order * size), tuple(too_hard), tuple(needless))


def _largest_team(game: Game) -> int:
    return max(1, *(len(team.players_in(1)) for team in game.teams))


def _furthest_metres(game: Game) -> int:
    if not game.town.is_to_scale:
        return USUAL_FURTHEST_METRES
    walks, reachable = walks_from_hub(game.town), game.board.connected(set(game.board.streets))
    return 10 * ceil(max((walks[street] for street in reachable), default=0) / 10)


def _is_shallow(board: Board) -> bool:
    """Whether every street enters the hub, or is next to one that does."""
    return all(street in board.hub_streets or board.neighbours[street] & board.hub_streets for street in board.streets)


def _events_spread(game: Game, rounds: int) -> dict[int, str]:
    """The special rounds whose cards somebody holds, as far through the game as they were. None is first or last."""
    rules, held = game.rules, {rank_of(card) for team in game.teams for card in team.deck_in(1)}
    spread: dict[int, str] = {}
    for number, event in sorted(rules.events.items()):
        if number > rules.rounds or not held.issuperset(rules.specials[event].ranks):
            continue
        if rounds == rules.rounds:
            spread[number] = event
        elif free := [each for each in range(2, rounds) if each not in spread]:
            ideal = number * rounds / rules.rounds
            spread[min((abs(each - ideal), each) for each in free)[1]] = event
    return spread
