"""A street game as the services see it: one immutable value, gathered from its rows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from app.maps.board_file import BoardFile
from app.models.access import Access
from app.models.desk import Announcement
from app.models.play import Play, Publication
from app.models.setup import Setup, Team
from app.models.sheet import Sheet
from app.refusals import InvalidError, NotFoundError
from app.rules.board import Board
from app.rules.clock import Clock, Phase
from app.rules.house_rules import Rules
from app.rules.legality import Reach
from app.rules.state import State

# Each run has versions of its own, so a phone's leftover from a rehearsal cannot land in the real game.
VERSIONS_PER_RUN = 100_000


@dataclass(frozen=True)
class Game:
    id: str
    created_at: float
    town: BoardFile
    setup: Setup
    play: Play
    accesses: tuple[Access, ...]
    # The organiser's id, which is empty for the server's administrator.
    owner: str = ""
    revision: int = 0
    # Only those of unpublished rounds, by round and team.
    sheets: Mapping[tuple[int, str], Sheet] = field(default_factory=dict)
    last: Publication | None = None
    # Players' and marshals'. A child's stays under the id that it first had, whatever team it moves to.
    passes: tuple[Access, ...] = ()

    @property
    def links(self) -> tuple[Access, ...]:
        return self.accesses + self.passes

    @property
    def clock(self) -> Clock:
        return self.play.clock

    @property
    def state(self) -> State:
        return self.play.state

    @cached_property
    def rules(self) -> Rules:
        """With the values that the board gives its streets."""
        rules, values = self.setup.rules, self.town.street_values
        return rules if rules.street_values == values else replace(rules, street_values=values)

    @property
    def rules_now(self) -> Rules:
        """To ask what a card can do in the first unpublished round."""
        return self.rules.in_round(self.round)

    @cached_property
    def town_now(self) -> BoardFile:
        """For maps: a street's new value shows only from the round in which it holds."""
        values = self.rules_now.street_values
        return self.town if values == self.town.street_values else self.town.with_values(values)

    @property
    def teams(self) -> tuple[Team, ...]:
        return self.setup.teams

    @property
    def round(self) -> int:
        """The first unpublished round."""
        return self.state.round

    @property
    def next_unfought(self) -> int:
        """The round from which a change of people, cards or streets applies."""
        return self.round + self.clock.sealed

    @property
    def is_finished(self) -> bool:
        return self.round > self.rules.rounds

    @property
    def has_ended_early(self) -> bool:
        return self.is_finished and self.play.ending is not None

    @cached_property
    def full_rules(self) -> Rules:
        """As before an early end, whose extra points are a fact of their own and in no publication."""
        if ending := self.play.ending:
            value = ending.last_round_points_per_street
            return replace(self.rules, rounds=ending.rounds, last_round_points_per_street=value)
        return self.rules

    @property
    def break_slots(self) -> int:
        return self.setup.breaks.get(self.round, 0)

    @cached_property
    def board(self) -> Board:
        return self.town.board.with_closed(self.play.closed)

    @property
    def due_at(self) -> float | None:
        """When the timekeeper next has work: a start to note, bots to move, a round to seal, or one to publish."""
        clock = self.clock
        if self.is_finished or clock.starts_at is None or clock.is_paused:
            return None
        if not clock.is_under_way:
            return clock.starts_at
        bots = [self.sheet(team.id) for team in self.teams if team.is_bot]
        if not clock.sealed:
            return clock.fight_at if all(sheet.is_saved for sheet in bots) else clock.starts_at
        if any(sheet.placements and not sheet.amendments for sheet in bots):
            return clock.fight_at
        return clock.report_until if self.setup.options.auto_publish else None

    def team(self, team_id: str) -> Team:
        for team in self.teams:
            if team.id == team_id:
                return team
        raise NotFoundError("unknown_team", name=team_id)

    def current_id(self, player: str) -> str:
        """What a child is called after any changes of team."""
        for old, new in self.play.transfers.items():
            player = new if player == old else player
        return player

    def require_street(self, street: str) -> None:
        if street not in self.town.street_names:
            raise InvalidError("unknown_street", name=street)

    def sheet(self, team_id: str) -> Sheet:
        return self.sheets.get((self.round, team_id)) or Sheet(version=self.play.run * VERSIONS_PER_RUN)

    def announcements_for(self, team_id: str | None) -> list[Announcement]:
        """Those that stand, newest first. With no team, only those for everyone."""
        newest_first = reversed(self.play.announcements)
        return [each for each in newest_first if each.team in (None, team_id) and not each.is_withdrawn]

    def reach(self, team_id: str) -> Reach:
        return Reach.of(self.board, self.rules, self.state, team_id)

    def phase(self, now: float) -> Phase:
        return Phase.FINISHED if self.is_finished else self.clock.phase(now)

    def at(self, now: float) -> "Game":
        """The game with every deadline up to `now` applied."""
        clock = self.clock if self.is_finished else self.clock.at(now, self.break_slots)
        return self if clock is self.clock else self.with_clock(clock)

    def with_play(self, play: Play) -> "Game":
        return replace(self, play=play)

    def with_rules(self, rules: Rules) -> "Game":
        return replace(self, setup=replace(self.setup, rules=rules))

    def with_clock(self, clock: Clock) -> "Game":
        return self.with_play(replace(self.play, clock=clock))

    def with_sheet(self, team_id: str, sheet: Sheet) -> "Game":
        return replace(self, sheets={**self.sheets, (self.round, team_id): sheet})

    def with_team(self, team: Team) -> "Game":
        teams = tuple(team if each.id == team.id else each for each in self.teams)
        return replace(self, setup=replace(self.setup, teams=teams))
