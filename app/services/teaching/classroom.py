"""Where examples are played: two of a game's teams on its board, in an ordinary round under its rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement, product

from app.rules.abilities import ABILITIES, HYPNOTISES, Ability
from app.rules.board import Board
from app.rules.fight import Fight, possible_picks
from app.rules.house_rules import Rules
from app.rules.legality import Reach
from app.rules.placement import Placement
from app.rules.ranks import default_deck
from app.rules.resolve import Result, resolve
from app.rules.state import State

# Bounds the search for a telling example, in a theme of thirty ranks.
MOST_PLAIN_RANKS = 4
Hand = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Example:
    """One street's fight, and what the resolver made of it."""

    street: str
    before: State
    cut_off_before: frozenset[str]
    placements: tuple[Placement, ...]
    result: Result

    @property
    def fight(self) -> Fight | None:
        """None if nobody was allowed to stand there."""
        return next(iter(self.result.fights), None)

    @property
    def owner_before(self) -> str | None:
        return self.before.owners.get(self.street)

    @property
    def owner_after(self) -> str | None:
        return self.result.after.owners.get(self.street)

    @property
    def is_captured(self) -> bool:
        return self.owner_after != self.owner_before


@dataclass(frozen=True)
class Classroom:
    board: Board
    rules: Rules
    first: str
    second: str
    # Those in the teams' decks.
    ranks: tuple[str, ...]

    @cached_property
    def home(self) -> str:
        """The street at the hub that opens most of the town."""
        return max(self.hub_streets, key=lambda street: len(self._beyond(street)))

    @cached_property
    def hub_streets(self) -> list[str]:
        return [street for street in self.board.streets if street in self.board.hub_streets]

    @cached_property
    def beyond(self) -> str | None:
        """A street that is reached through `home`. On a tiny board there is none."""
        return next(iter(self._beyond(self.home)), None)

    @cached_property
    def plain_ranks(self) -> list[str]:
        """Simplest first: those whose strength is just what is printed on them, if the game has any."""

        def is_plain(rank: str) -> bool:
            own = [ABILITIES[each] for each in self.rules.ranks[rank].abilities]
            return not any(each.strength or each.reaches or each is HYPNOTISES for each in own)

        ranks = [rank for rank in self.ranks if is_plain(rank)] or list(self.ranks)
        return sorted(ranks, key=lambda rank: len(self.rules.ranks[rank].abilities))[:MOST_PLAIN_RANKS]

    @cached_property
    def hands(self) -> list[Hand]:
        """Of one or two plain cards."""
        return [hand for size in (1, 2) for hand in combinations_with_replacement(self.plain_ranks, size)]

    def rank_with(self, ability: Ability) -> str | None:
        return next((rank for rank in self.ranks if self.rules.has(rank, ability)), None)

    def state(self, owners: Mapping[str, str]) -> State:
        return replace(State.opening((self.first, self.second)), owners=owners)

    def reach(self, owners: Mapping[str, str]) -> Reach:
        return Reach.of(self.board, self.rules, self.state(owners), self.first)

    def play(self, first: Hand, second: Hand, owners: Mapping[str, str], street: str | None = None) -> Example:
        """Each team's hand of ranks, in `home` unless another street is named."""
        street, before = street or self.home, self.state(owners)
        lines = [
            Placement(f"{team}/{number}", card, street)
            for team, hand in ((self.first, first), (self.second, second))
            for number, card in enumerate(default_deck(len(hand), hand) if hand else (), 1)
        ]
        lines = [self._with_pick(line, lines) for line in lines]
        result = resolve(self.board, self.rules, before, lines)
        return Example(street, before, self.board.cut_off(owners), tuple(lines), result)

    def plays(self, firsts: Iterable[Hand], seconds: Iterable[Hand], owner: str | None = None) -> Iterator[Example]:
        """Every pairing, in `home`."""
        owners = {self.home: owner} if owner else {}
        return (self.play(first, second, owners) for first, second in product(firsts, seconds))

    def hinges_on(self, example: Example, other_rules: Rules) -> bool:
        """Whether the street would go to another under those rules."""
        other = resolve(self.board, other_rules, example.before, example.placements)
        return other.after.owners != example.result.after.owners

    def without(self, ability: Ability) -> Rules:
        ranks = {
            key: replace(rank, abilities=tuple(each for each in rank.abilities if each != ability.id))
            for key, rank in self.rules.ranks.items()
        }
        return replace(self.rules, ranks=ranks)

    def _beyond(self, street: str) -> list[str]:
        """Those without a teleport first, since they lie next to it on the map too."""
        further = self.board.neighbours[street] - self.board.hub_streets
        return sorted(further, key=lambda each: (each in self.board.teleports, each))

    def _with_pick(self, line: Placement, lines: Sequence[Placement]) -> Placement:
        if not self.rules.has(line.card, HYPNOTISES):
            return line
        return replace(line, hypnotises=next(iter(possible_picks(line, lines, self.rules)), None))


def most_telling(examples: Iterable[Example], *wishes: Callable[[Example], object]) -> Example:
    """The first of those that meet the wishes best, an earlier wish counting above all later ones."""
    return max(examples, key=lambda example: [bool(wish(example)) for wish in wishes])


def uses_every_card(example: Example) -> bool:
    squads = example.fight.squads if example.fight else ()
    return bool(squads) and all(fighter.strength.value for squad in squads for fighter in squad.fighters)


def has_no_twins(example: Example) -> bool:
    return len({line.rank for line in example.placements}) == len(example.placements)
