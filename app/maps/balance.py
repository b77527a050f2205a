"""Plays bot games on a board, and counts what happens in each street."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from app.maps.board_file import BoardFile
from app.maps.walking import walks_from_hub
from app.rules.abilities import HYPNOTISES
from app.rules.board import Board
from app.rules.bots import plan_round
from app.rules.fight import possible_picks
from app.rules.house_rules import CLASSIC, Rules
from app.rules.legality import Reach
from app.rules.placement import Placement
from app.rules.ranks import default_deck
from app.rules.resolve import Result, resolve
from app.rules.state import State

RARELY = 0.1  # of games
CHOKING = 0.5  # streets cut off a game
MOST_CHOKE_POINTS = 5


@dataclass(frozen=True)
class Trial:
    games: int = 200
    teams: int = 4
    players: int = 8
    seed: int = 1


@dataclass(frozen=True)
class StreetBalance:
    id: str
    name: str
    # The share of games in which somebody owned it.
    taken: float
    # In an average game: fights between teams, and streets that its capture cut off.
    fights: float
    chokes: float
    # The share of rounds after which it was cut off.
    cut_off: float
    metres: int | None
    # Then it counts as never taken, though a card that goes anywhere may stand there.
    is_unreachable: bool = False


@dataclass(frozen=True)
class Balance:
    """Metres are None where the board is not to scale. A player runs from the hub and back in every round."""

    trial: Trial
    streets: list[StreetBalance]
    # The shares of rounds in which some team's land lost its link to the hub, and of all owned land that was cut off.
    rounds_with_cut_off: float
    land_cut_off: float
    metres_a_game: int | None
    most_metres_a_game: int | None
    # The share of a team's rounds after which it had no street at the hub, and of streets owned in an average round.
    shut_out: float = 0
    land_owned: float = 0

    @property
    def unreachable(self) -> list[StreetBalance]:
        return [street for street in self.streets if street.is_unreachable]

    @property
    def never_taken(self) -> list[StreetBalance]:
        return [street for street in self.streets if not street.taken]

    @property
    def rarely_taken(self) -> list[StreetBalance]:
        return [street for street in self.streets if 0 < street.taken < RARELY]

    @property
    def choke_points(self) -> list[StreetBalance]:
        worst = sorted(self.streets, key=lambda street: -street.chokes)[:MOST_CHOKE_POINTS]
        return [street for street in worst if street.chokes >= CHOKING]


def simulate(town: BoardFile, trial: Trial) -> Iterator[int | Balance]:
    """The number of games played, after each one, and in the end the balance. A seed always gives the same."""
    tally = _Tally(town.board, walks_from_hub(town) if town.is_to_scale else {})
    random, rules = Random(trial.seed), Rules(street_values=town.street_values)
    for played in range(1, trial.games + 1):
        tally.count_game(list(bot_game(town.board, trial, random, rules)))
        yield played
    yield tally.balance(town, trial)


def bot_game(board: Board, trial: Trial, random: Random, rules: Rules = CLASSIC) -> Iterator[Result]:
    deck = default_deck(trial.players, rules.deck)
    teams = {str(team): [f"{team}/{number + 1}" for number in range(trial.players)] for team in range(trial.teams)}
    state = State.opening(teams)
    for _ in range(rules.rounds):
        plans = (plan_round(Reach.of(board, rules, state, team), teams[team], deck, random) for team in teams)
        standing = [placement for plan in plans for placement in plan]
        result = resolve(board, rules, state, [_with_pick(each, standing, rules, random) for each in standing])
        state = result.after
        yield result


def _with_pick(placement: Placement, standing: list[Placement], rules: Rules, random: Random) -> Placement:
    picks = possible_picks(placement, standing, rules) if rules.has(placement.card, HYPNOTISES) else []
    return replace(placement, hypnotises=random.choice(picks)) if picks else placement


@dataclass
class _Tally:
    board: Board
    walks: dict[str, float]
    taken: Counter[str] = field(default_factory=Counter)
    fights: Counter[str] = field(default_factory=Counter)
    chokes: Counter[str] = field(default_factory=Counter)
    cut_off: Counter[str] = field(default_factory=Counter)
    rounds: int = 0
    rounds_with_cut_off: int = 0
    owned: int = 0
    teams_at_hub: int = 0
    metres: int = 0
    most_metres: int = 0

    def count_game(self, results: list[Result]) -> None:
        # Nothing ever becomes neutral again, so the last map shows all that was taken.
        self.taken.update(results[-1].after.owners.keys())
        runs: Counter[str] = Counter()
        for before, result in zip([None, *results], results, strict=False):
            self.rounds += 1
            self.owned += len(result.after.owners)
            self.teams_at_hub += len({result.after.owners.get(street) for street in self.board.hub_streets} - {None})
            self.cut_off.update(result.cut_off)
            self.fights.update(fight.street for fight in result.fights if len(fight.squads) > 1)
            runs.update({each.player: round(2 * self.walks.get(each.street, 0)) for each in result.standing})
            if before:
                self._count_chokes(before, result)
        self.metres += runs.total()
        self.most_metres = max([self.most_metres, *runs.values()])

    def _count_chokes(self, before: Result, result: Result) -> None:
        """Charges a captured street with the land that hung on it alone, and is now cut off."""
        # Not what a Mole has just taken, which was never connected.
        kept = {street for street, _ in before.after.owners.items() & result.after.owners.items()}
        severed = (result.cut_off - before.cut_off) & kept
        self.rounds_with_cut_off += bool(severed)
        for fight in result.fights:
            if severed and fight.captor and fight.owner_before:
                land = before.after.streets_of(fight.owner_before) - {fight.street}
                self.chokes[fight.street] += len((land - self.board.connected(land)) & severed)

    def balance(self, town: BoardFile, trial: Trial) -> Balance:
        reachable = self.board.connected(set(self.board.streets))
        streets = [
            StreetBalance(
                street,
                name,
                taken=self.taken[street] / trial.games if street in reachable else 0,
                fights=self.fights[street] / trial.games,
                chokes=self.chokes[street] / trial.games,
                cut_off=self.cut_off[street] / self.rounds,
                metres=round(self.walks[street]) if self.walks else None,
                is_unreachable=street not in reachable,
            )
            for street, name in town.street_names.items()
        ]
        return Balance(
            trial,
            streets,
            rounds_with_cut_off=self.rounds_with_cut_off / self.rounds,
            land_cut_off=self.cut_off.total() / max(self.owned, 1),
            metres_a_game=round(self.metres / (trial.games * trial.teams * trial.players)) if self.walks else None,
            most_metres_a_game=self.most_metres if self.walks else None,
            shut_out=1 - self.teams_at_hub / (self.rounds * trial.teams),
            land_owned=self.owned / (self.rounds * len(streets)),
        )
