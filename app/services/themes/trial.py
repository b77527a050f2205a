"""Plays bot games with a variant, and asks of each card and special round what would have happened without it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random

from app.maps.balance import Trial, bot_game
from app.rules.board import Board
from app.rules.fight import Fight, fight_in
from app.rules.house_rules import Rules
from app.rules.ranks import default_deck, rank_of
from app.rules.resolve import Result, resolve
from app.rules.scoring import points_for
from app.rules.state import State

# A card is always worth playing if it wins this share of its meetings with rivals, and is needed for most of them.
UNBEATEN, NEEDED = 0.9, 0.7
# It is never worth it if it wins or saves a street in no more than this share of rounds.
IDLE = 0.06
# Shares of games.
DECIDES, MATTERS = 0.15, 0.04
# A round whose multiplier gives it this share of all points decides, even if the same team would have won anyway.
LIONS_SHARE = 0.4
# Between mere luck, 0, and certainty, 1.
FOREGONE, OPEN = 0.75, 0.1


class Worth(StrEnum):
    ALWAYS = "always"
    FAIR = "fair"
    NEVER = "never"
    NOT_DEALT = "not_dealt"


@dataclass(frozen=True)
class RankFinding:
    rank: str
    worth: Worth
    # The share of rounds in which such a card won or saved a street that its team would not have had without it.
    decisive: float
    # The share of its meetings with rivals that its team won. None if it met nobody.
    wins: float | None
    # A rank with the same abilities that is never weaker, and somewhere stronger.
    outdone_by: str | None


@dataclass(frozen=True)
class SpecialFinding:
    round: int
    event: str
    # The share of games that another team would have won had the round been ordinary.
    decided: float
    # In an average game: streets that it gave another owner, and people whom it benched.
    streets: float
    benched: float
    # Its share of all the points in a game.
    points: float


@dataclass(frozen=True)
class Verdict:
    trial: Trial
    ranks: list[RankFinding]
    specials: list[SpecialFinding]
    half_time: int
    # Of the games with one leader after round `half_time`, the share that it won. None if there was no such game.
    leader_wins: float | None


def try_variant(board: Board, rules: Rules, trial: Trial) -> Iterator[int | Verdict]:
    """The number of games played, after each one, and in the end the verdict. A seed always gives the same."""
    tally, random = _Tally(board, rules, trial), Random(trial.seed)
    for played in range(1, trial.games + 1):
        tally.count_game(list(bot_game(board, trial, random, rules)))
        yield played
    yield tally.verdict()


def _leaders(scores: Mapping[str, int]) -> set[str]:
    return {team for team, score in scores.items() if score == max(scores.values())}


@dataclass
class _Tally:
    board: Board
    rules: Rules
    trial: Trial
    met: Counter[str] = field(default_factory=Counter)
    won: Counter[str] = field(default_factory=Counter)
    needed: Counter[str] = field(default_factory=Counter)
    points: Counter[int] = field(default_factory=Counter)
    decisive: Counter[str] = field(default_factory=Counter)
    decided: Counter[int] = field(default_factory=Counter)
    streets: Counter[int] = field(default_factory=Counter)
    benched: Counter[int] = field(default_factory=Counter)
    leader_won: list[bool] = field(default_factory=list)

    @property
    def half_time(self) -> int:
        return max(self.rules.rounds // 2, 1)

    def count_game(self, results: list[Result]) -> None:
        states = [State.opening(results[0].points), *(each.after for each in results)]
        for index, result in enumerate(results):
            self.points[result.round] += sum(result.points.values())
            for fight in result.fights:
                self._count_cards(fight, result.event)
            if result.event:
                self._count_special(states[index:], results[index:])
        if len(leaders := _leaders(states[self.half_time].scores)) == 1:
            self.leader_won.append(leaders <= _leaders(states[-1].scores))

    def _count_cards(self, fight: Fight, event: str | None) -> None:
        standing = [fighter.placement for squad in fight.squads for fighter in squad.fighters]
        for line in standing:
            # All teams hold the same deck, and meeting its own kind says nothing about a rank.
            rivals = {each.rank for each in standing if each.team != line.team}
            is_meeting = bool(rivals) and line.rank not in rivals
            self.met[line.rank] += is_meeting
            if fight.owner_after == line.team:
                others = [each for each in standing if each is not line]
                without = others and fight_in(fight.street, fight.owner_before, others, self.rules, event)
                was_needed = (without.owner_after if without else fight.owner_before) != line.team
                self.decisive[line.rank] += was_needed
                self.won[line.rank] += is_meeting
                self.needed[line.rank] += is_meeting and was_needed

    def _count_special(self, states: list[State], results: list[Result]) -> None:
        """The same plans in an ordinary round. A street that ends otherwise stays so until it is next captured."""
        special = results[0]
        plain = replace(self.rules, events={n: event for n, event in self.rules.events.items() if n != special.round})
        owners = resolve(self.board, plain, states[0], special.standing).after.owners
        other = {
            each: owners.get(each) for each in self.board.streets if owners.get(each) != states[1].owners.get(each)
        }
        self.streets[special.round] += len(other)
        self.benched[special.round] += len(special.after.benched)
        scores = Counter(states[0].scores)
        for before, result in zip(states, results, strict=False):
            retaken = {fight.street for fight in result.fights if fight.captor and result is not special}
            other = {street: team for street, team in other.items() if street not in retaken}
            land = {street: team for street, team in {**result.after.owners, **other}.items() if team}
            scores.update(points_for(before, land, self.board.cut_off(land), plain))
        self.decided[special.round] += not _leaders(scores) & _leaders(states[-1].scores)

    def verdict(self) -> Verdict:
        games, points = self.trial.games, max(self.points.total(), 1)
        specials = [
            SpecialFinding(
                n,
                event,
                self.decided[n] / games,
                self.streets[n] / games,
                self.benched[n] / games,
                self.points[n] / points,
            )
            for n in range(1, self.rules.rounds + 1)
            if (event := self.rules.event_in(n))
        ]
        share = sum(self.leader_won) / len(self.leader_won) if self.leader_won else None
        return Verdict(self.trial, list(map(self._finding, self.rules.ranks)), specials, self.half_time, share)

    def _finding(self, rank: str) -> RankFinding:
        dealt = sum(rank_of(card) == rank for card in default_deck(self.trial.players, self.rules.deck))
        if not dealt:
            return RankFinding(rank, Worth.NOT_DEALT, 0, None, self._better_than(rank))
        decisive = self.decisive[rank] / (dealt * self.trial.games * self.trial.teams * self.rules.rounds)
        met = self.met[rank]
        wins = self.won[rank] / met if met else None
        worth = Worth.NEVER if decisive <= IDLE else Worth.FAIR
        if met and self.won[rank] >= UNBEATEN * met and self.needed[rank] >= NEEDED * self.won[rank] > 0:
            worth = Worth.ALWAYS
        return RankFinding(rank, worth, decisive, wins, self._better_than(rank))

    def _better_than(self, rank: str) -> str | None:
        own = self.rules.ranks[rank]
        if any(rank in self.rules.specials[event].ranks for event in self.rules.events.values()):
            return None
        for key, other in self.rules.ranks.items():
            gains = (other.attack - own.attack, other.defence - own.defence)
            if other.abilities == own.abilities and min(gains) >= 0 and max(gains) > 0:
                return key
        return None
