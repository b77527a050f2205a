"""Players that need no phone. They know the printed deck and what their seat can see."""

from collections.abc import Callable
from math import tanh
from random import Random

from app.duel.cards import Deck, Face, Robot
from app.duel.counting import Terms
from app.duel.moves import Choose, Commit, Move
from app.duel.sight import Sight
from app.duel.state import TERRITORIES_TO_WIN, side_of

Bot = Callable[[Deck, Sight, int, Random], Move]

# In units of one territory won for sure.
POWER_PRICE = 0.2
SECOND_ROBOT_PRICE = 0.12
PRICE_PER_MISSING_CARD = 0.12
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
    usual = sum(robot.low + robot.high for robot in sight.hand) / (2 * len(sight.hand)) or 1
    values = {robot.number: terms.value(robot, face) for robot in sight.hand}
    # Nothing is worth saving from a fight that can lose the duel.
    thrift = 0.15 if sight.score[1 - side] == TERRITORIES_TO_WIN - 1 and _can_spare(sight, seat) else 1
    second_price = _second_robot_price(sight, seat)
    is_unopposed = not any(sight.cards_left[1 - side :: 2])

    def merit(squad: tuple[Robot, ...]) -> float:
        total = sum(values[robot.number] for robot in squad) + (terms.lone_bonus if len(squad) == 1 else 0)
        winning = 1 if is_unopposed else (1 + tanh((total - to_beat) / (DOUBT * usual))) / 2
        price = POWER_PRICE * sum(robot.low + robot.high for robot in squad) / (2 * usual)
        return winning - thrift * (price + second_price * (len(squad) - 1)) + WHIM * chance.random()

    return Commit(seat, tuple(robot.number for robot in max(terms.squads(sight.hand), key=merit)))


def _best_ground(deck: Deck, sight: Sight, seat: int) -> int:
    side = side_of(seat)
    own, rival = sight.terms(side), sight.terms(1 - side)

    def advantage(place: int) -> float:
        face = sight.territories[place].face
        best = sorted((own.value(robot, face) for robot in sight.hand), reverse=True)[: own.most_robots]
        return (best[0] + sum(best)) / 2 - SQUAD_SIZE * _mean_value(deck, 1 - side, rival, face)

    return max(sight.choices, key=advantage)


def _expected(deck: Deck, sight: Sight, side: int, face: Face, own_seat: int) -> float:
    """A guess at a side's total, without what `own_seat` adds."""
    terms = sight.terms(side)
    others = (cards for seat, cards in enumerate(sight.cards_left) if side_of(seat) == side and seat != own_seat)
    robots = sum(min(cards, terms.most_robots, SQUAD_SIZE) for cards in others)
    return terms.side_bonus + (robots and robots * _mean_value(deck, side, terms, face))


def _mean_value(deck: Deck, side: int, terms: Terms, face: Face) -> float:
    """Of the better half of a faction's robots, since a player picks from a hand."""
    values = sorted(terms.value(robot, face) for robots in deck.factions[side].sets for robot in robots)
    better = values[len(values) // 2 :]
    return sum(better) / len(better)


def _can_spare(sight: Sight, seat: int) -> bool:
    """Whether two robots now still leave one for each territory that the side would then need."""
    return sight.cards_left[seat] - 2 >= TERRITORIES_TO_WIN - sight.score[side_of(seat)] - 1


def _second_robot_price(sight: Sight, seat: int) -> float:
    most_fights_left = 2 * TERRITORIES_TO_WIN - 1 - sum(sight.score)
    missing = most_fights_left + 1 - sight.cards_left[seat]
    return SECOND_ROBOT_PRICE + PRICE_PER_MISSING_CARD * max(missing, 0)
