"""All that the briefing, the rules page, the quiz and the picture sheet say of one game. None of it is secret."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from zlib import crc32

from app.maps.board_file import BoardFile
from app.models.game import Game
from app.models.setup import Team
from app.rules.abilities import ABILITIES, COUNTS_SQUAD, HYPNOTISES
from app.rules.bots import plan_round
from app.rules.house_rules import CLASSIC, SWITCHES, Rules
from app.rules.legality import Reach
from app.rules.placement import Placement
from app.rules.ranks import default_deck, rank_of
from app.rules.resolve import Result, resolve
from app.rules.state import State
from app.services.core.backend import Backend
from app.services.core.input_shapes import MAX_ROUNDS
from app.services.organising.rehearsal import as_set_up
from app.services.teaching import examples
from app.services.teaching.classroom import Classroom, Example
from app.services.teaching.questions import questions
from app.store.recent import Recent

OPENING_ROUNDS = 3
OPENING_PLAYERS = 3


@dataclass(frozen=True, slots=True)
class Banner:
    """A team without its people."""

    id: str
    name: str
    colour: str
    symbol: str


@dataclass(frozen=True)
class Lesson:
    game_id: str
    name: str
    town: BoardFile
    closed: frozenset[str]
    rules: Rules
    teams: Mapping[str, Banner]
    # Those in the teams' decks.
    ranks: tuple[str, ...]
    round_seconds: int
    report_seconds: int
    only_confirmed_count: bool

    @cached_property
    def edition(self) -> int:
        """Changes with anything that is taught."""
        town, times = (self.town.fingerprint, sorted(self.closed)), (self.round_seconds, self.report_seconds)
        facts = self.name, town, self.rules, self.teams, self.ranks, times, self.only_confirmed_count
        return crc32(repr(facts).encode())

    @cached_property
    def room(self) -> Classroom:
        board = self.town.board.with_closed(self.closed)
        ordinary = replace(self.rules, rounds=MAX_ROUNDS, events={}, former=())
        first, second, *_ = self.teams
        return Classroom(board if board.hub_streets else self.town.board, ordinary, first, second, self.ranks)

    @cached_property
    def opening(self) -> tuple[Result, ...]:
        """A game's first rounds, as bots play them."""
        board, rules, random = self.room.board, self.room.rules, Random(1)
        state, results = State.opening(self.teams), []
        deck = default_deck(OPENING_PLAYERS, self.ranks[:OPENING_PLAYERS])
        for _ in range(OPENING_ROUNDS):
            placements: list[Placement] = []
            for team in self.teams:
                players = [f"{team}/{number + 1}" for number in range(OPENING_PLAYERS)]
                placements += plan_round(Reach.of(board, rules, state, team), players, deck, random)
            results.append(resolve(board, rules, state, placements))
            state = results[-1].after
        return tuple(results)

    @cached_property
    def fight(self) -> Example:
        return examples.added_up(self.room)

    @cached_property
    def tie(self) -> Example:
        return examples.tie(self.room)

    @cached_property
    def cut(self) -> Example | None:
        return examples.cutting_off(self.room)

    @cached_property
    def of_ranks(self) -> dict[str, Example]:
        return {rank: examples.of_rank(self.room, rank) for rank in self.ranks}

    @cached_property
    def questions(self) -> tuple[Example, ...]:
        return questions(self.room)

    @property
    def can_be_cut_off(self) -> bool:
        return len(self.town.board.hub_streets) < len(self.town.board.streets)

    @property
    def has_teleports(self) -> bool:
        return len(self.town.board.teleports) > 1

    @property
    def has_far_cards(self) -> bool:
        return any(ABILITIES[each].reaches for rank in self.ranks for each in self.rules.ranks[rank].abilities)

    @property
    def hypnotists(self) -> list[str]:
        return [rank for rank in self.ranks if self.rules.has(rank, HYPNOTISES)]

    @property
    def has_counting_cards(self) -> bool:
        return any(self.rules.has(rank, COUNTS_SQUAD) for rank in self.ranks)

    @property
    def specials(self) -> dict[str, list[int]]:
        """Each with the rounds in which it comes."""
        rounds: dict[str, list[int]] = {}
        for number in sorted(self.rules.events):
            if event := self.rules.event_in(number):
                rounds.setdefault(event, []).append(number)
        return rounds

    @property
    def changed_switches(self) -> list[str]:
        return [each for each in SWITCHES if getattr(self.rules, each) != getattr(CLASSIC, each)]

    def switches_of(self, rank: str) -> list[str]:
        return [switch for each in self.rules.ranks[rank].abilities if (switch := ABILITIES[each].switch)]

    @property
    def looks(self) -> dict[str, dict[str, str]]:
        """As the map's script takes them."""
        return {team.id: {"colour": team.colour, "symbol": team.symbol} for team in self.teams.values()}


def banners(teams: Iterable[Team]) -> dict[str, Banner]:
    return {team.id: Banner(team.id, team.name, team.colour, team.symbol) for team in teams}


def ranks_in_play(rules: Rules, cards: Iterable[str]) -> tuple[str, ...]:
    dealt = set(map(rank_of, cards)).intersection(rules.ranks) or set(rules.deck)
    return tuple(rank for rank in rules.ranks if rank in dealt)


class Lessons:
    """An equal lesson is handed out again, with the examples that it has worked out."""

    def __init__(self) -> None:
        self.latest: Recent[Lesson] = Recent(64)


def lesson_of(backend: Backend, game: Game) -> Lesson:
    """A rehearsal's fast clock is not what the children are to learn."""
    clock, rules = as_set_up(game).clock, game.rules_now
    cards = (card for team in game.teams for card in team.deck_in(game.round))
    lesson = Lesson(
        game_id=game.id,
        name=game.setup.name,
        town=game.town_now,
        closed=game.play.closed,
        rules=rules,
        teams=banners(game.teams),
        ranks=ranks_in_play(rules, cards),
        round_seconds=clock.round_seconds,
        report_seconds=clock.report_seconds,
        only_confirmed_count=game.setup.options.only_confirmed_count,
    )
    latest = backend.one(Lessons).latest
    if (known := latest.get(game.id)) and known == lesson:
        return known
    latest.put(game.id, lesson)
    return lesson
