"""D7 and D8: the one gate through which every move passes."""

from dataclasses import dataclass, replace

from app.duel.fighting import turn_up
from app.duel.state import Duel, side_of


class IllegalMoveError(Exception):
    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True, slots=True)
class Choose:
    seat: int
    territory: int


@dataclass(frozen=True, slots=True)
class Commit:
    seat: int
    # The robots' numbers.
    robots: tuple[int, ...]


Move = Choose | Commit


def play(duel: Duel, move: Move) -> Duel:
    """The duel after the move. The last commitment turns all of them up."""
    if duel.ending:
        raise IllegalMoveError("duel_over")
    return _choose(duel, move) if isinstance(move, Choose) else _commit(duel, move)


def _choose(duel: Duel, move: Choose) -> Duel:
    if duel.turn.chosen is not None:
        raise IllegalMoveError("duel_already_chosen")
    if move.seat != duel.turn.chooser:
        raise IllegalMoveError("duel_not_chooser")
    if move.territory in duel.turn.tied:
        raise IllegalMoveError("duel_territory_tied")
    if move.territory not in duel.choices:
        raise IllegalMoveError("duel_territory_not_open")
    return replace(duel, turn=replace(duel.turn, chosen=move.territory))


def _commit(duel: Duel, move: Commit) -> Duel:
    player, territory = duel.players[move.seat], duel.turn.chosen
    if territory is None:
        raise IllegalMoveError("duel_nothing_chosen")
    if not player.hand:
        raise IllegalMoveError("duel_no_cards")
    if player.sealed:
        raise IllegalMoveError("duel_already_sealed")
    if not 1 <= len(move.robots) <= 2:
        raise IllegalMoveError("duel_one_or_two")
    if len(move.robots) > duel.turn.terms(side_of(move.seat), duel.score).most_robots:
        raise IllegalMoveError("duel_only_one")
    if len(set(move.robots)) < len(move.robots):
        raise IllegalMoveError("duel_robot_twice")
    squad = tuple(robot for robot in player.hand if robot.number in move.robots)
    if len(squad) < len(move.robots):
        raise IllegalMoveError("duel_not_in_hand")
    players = (*duel.players[: move.seat], replace(player, sealed=squad), *duel.players[move.seat + 1 :])
    sealed = replace(duel, players=players)
    return sealed if sealed.awaited else turn_up(sealed, territory)
