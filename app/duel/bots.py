"""Players that need no phone. They know the printed deck and what their seat can see."""

from collections.abc import Callable
from functools import lru_cache
from math import tanh
from random import Random

from app.duel.cards import Deck, Face, Faction
from app.duel.counting import Squad, Terms
from app.duel.moves import Choose, Commit, Move
from app.duel.sight import Sight
from app.duel.state import TERRITORIES_TO_WIN, side_of

Bot = Callable[[Deck, Sight, int, Random], Move]

MOST_FIGHTS = 2 * TERRITORIES_TO_WIN - 1
# In units of one territory won for sure.
POWER_PRICE = 0.2
SECOND_ROBOT_PRICE = 0.3
LAST_STAND_THRIFT = 0.15
WHIM = 0.03
# How far a guess at the others' robots tends to be off, in robots.
DOUBT = 0.8
SQUAD_SIZE = 1.5


def random_move(deck: Deck, sight: Sight, seat: int, chance: Random) -> Move:
    """Every legal move is as likely as any other."""
    if sight.turn.chosen is None:
        return Choose(seat, chance.choice(sight.choices))
    squad = chance.choice(sight.terms(side_of(seat)).squads(sight.hand))
    return Commit(seat, tuple(robot.number for robot in squad))


def thoughtful_move(deck: Deck, sight: Sight, seat: int, chance: Random) -> Move:
    """Fights where its hand is strong, and weighs the chance of winning against the cards that it costs."""
    if sight.turn.chosen is None:
        return Choose(seat, _best_ground(deck, sight, seat))
    side, face = side_of(seat), sight.territories[sight.turn.chosen].face
    terms = sight.terms(side)
    to_beat = _expected(deck, sight, 1 - side, face, seat) - _expected(deck, sight, side, face, seat)
    values = {robot.number: terms.value(robot, face) for robot in sight.hand}
    powers = {robot.number: (robot.low + robot.high) / 2 for robot in sight.hand}
    usual = sum(powers.values()) / len(powers)
    fights_to_come = MOST_FIGHTS - 1 - sum(sight.score)
    # It keeps a robot for each fight that may still come; those beyond that are for using.
    spare = sight.cards_left[seat] - 1 - fights_to_come
    second_price = SECOND_ROBOT_PRICE * max(fights_to_come + 1 - spare, 0) / MOST_FIGHTS
    # Little is worth saving from a fight that can lose the duel.
    thrift = LAST_STAND_THRIFT if sight.score[1 - side] == TERRITORIES_TO_WIN - 1 else 1
    is_unopposed = not any(sight.cards_left[1 - side :: 2])

    def merit(squad: Squad) -> float:
        total, power = (terms.lone_bonus if len(squad) == 1 else 0), 0.0
        for robot in squad:
            total += values[robot.number]
            power += powers[robot.number]
        winning = 1 if is_unopposed else (1 + tanh((total - to_beat) / (DOUBT * usual))) / 2
        price = POWER_PRICE * power / usual + second_price * (len(squad) - 1)
        return winning - thrift * price + WHIM * chance.random()

    squads = (squad for squad in terms.squads(sight.hand) if len(squad) == 1 or spare > 0)
    return Commit(seat, tuple(robot.number for robot in max(squads, key=merit)))


def _best_ground(deck: Deck, sight: Sight, seat: int) -> int:
    side = side_of(seat)
    own, rival = sight.terms(side), sight.terms(1 - side)

    def advantage(place: int) -> float:
        face = sight.territories[place].face
        best = sorted((own.value(robot, face) for robot in sight.hand), reverse=True)[: own.most_robots]
        return (best[0] + sum(best)) / 2 - SQUAD_SIZE * _mean_value(deck.factions[1 - side], rival, face)

    return max(sight.choices, key=advantage)


def _expected(deck: Deck, sight: Sight, side: int, face: Face, own_seat: int) -> float:
    """A guess at a side's total, without what `own_seat` adds."""
    terms = sight.terms(side)
    others = (cards for seat, cards in enumerate(sight.cards_left) if side_of(seat) == side and seat != own_seat)
    robots = sum(min(cards, terms.most_robots, SQUAD_SIZE) for cards in others)
    return terms.side_bonus + (robots and robots * _mean_value(deck.factions[side], terms, face))


@lru_cache(maxsize=4096)
def _mean_value(faction: Faction, terms: Terms, face: Face) -> float:
    """Of the better half of a faction's robots, since a player picks from a hand."""
    values = sorted(terms.value(robot, face) for robots in faction.sets for robot in robots)
    better = values[len(values) // 2 :]
    return sum(better) / len(better)
