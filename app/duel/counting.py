"""D9 and D10: what robots count, under a mission."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from app.duel.cards import Effect, Face, Mission, Robot, Target

Squad = tuple[Robot, ...]


@dataclass(frozen=True, slots=True)
class Count:
    robot: Robot
    is_high: bool
    bonus: int

    @property
    def power(self) -> int:
        return self.robot.high if self.is_high else self.robot.low

    @property
    def value(self) -> int:
        return self.power + self.bonus


@dataclass(frozen=True, slots=True)
class Terms:
    """A mission as it falls on one side. `effect` is None if it does not bind that side."""

    mission: Mission
    effect: Effect | None

    @property
    def most_robots(self) -> int:
        return 1 if self.effect is Effect.ONE_ROBOT else 2

    @property
    def side_bonus(self) -> int:
        return self.mission.amount if self.effect is Effect.BONUS else 0

    @property
    def lone_bonus(self) -> int:
        return self.mission.amount if self.effect is Effect.LONE_BONUS else 0

    def is_high(self, robot: Robot, face: Face) -> bool:
        """D9: each robot alone must have all the colours."""
        match self.effect:
            case None:
                pass
            case Effect.LOW_POWERS:
                return False
            case Effect.HIGH_POWERS:
                return True
            case Effect.ANY_COLOUR:
                return not face.needs.isdisjoint(robot.colours)
            case Effect.EXTRA_COLOUR if self.mission.colour not in robot.colours:
                return False
        return face.needs <= robot.colours

    def robot_bonus(self, robot: Robot) -> int:
        has_colour = self.effect is Effect.COLOUR_BONUS and self.mission.colour in robot.colours
        return self.mission.amount if has_colour else 0

    def value(self, robot: Robot, face: Face) -> int:
        """What the robot counts whether or not it comes alone."""
        return (robot.high if self.is_high(robot, face) else robot.low) + self.robot_bonus(robot)

    def count_one(self, robot: Robot, face: Face, *, is_alone: bool = False) -> Count:
        return Count(robot, self.is_high(robot, face), self.robot_bonus(robot) + (self.lone_bonus if is_alone else 0))

    def count(self, squad: Squad, face: Face) -> tuple[Count, ...]:
        """One player's robots."""
        return tuple(self.count_one(robot, face, is_alone=len(squad) == 1) for robot in squad)

    def total(self, squad: Squad, face: Face) -> int:
        """The side's total if this squad is all that it commits."""
        return sum(count.value for count in self.count(squad, face)) + self.side_bonus

    def squads(self, hand: Sequence[Robot]) -> list[Squad]:
        """D8: everything that may be committed from a hand."""
        return [squad for size in range(1, self.most_robots + 1) for squad in combinations(hand, size)]


def terms_for(side: int, mission: Mission, choosing_side: int, score: Sequence[int]) -> Terms:
    """D3: a mission binds everyone, unless it names a side."""
    return Terms(mission, mission.effect if _binds(mission.target, side, choosing_side, score) else None)


def _binds(target: Target, side: int, choosing_side: int, score: Sequence[int]) -> bool:
    match target:
        case Target.EVERYONE:
            return True
        case Target.A:
            return side == 0
        case Target.B:
            return side == 1
        case Target.CHOOSER:
            return side == choosing_side
        case Target.DEFENDER:
            return side != choosing_side
        case Target.BEHIND:
            return score[side] < score[1 - side]
