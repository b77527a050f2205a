"""D10 to D16: turning the robots up, and what follows."""

from dataclasses import replace
from random import Random

from app.duel.cards import SIDES
from app.duel.chance import shuffled
from app.duel.state import HAND_SIZE, TERRITORIES_TO_WIN, Duel, Ending, Fight, Player, Territory, Turn, side_of

PASSES_TO_END = 2


def turn_up(duel: Duel, territory: int) -> Duel:
    fight = _judge(duel, territory)
    winner = fight.winner
    return _after_tie(duel, fight) if winner is None else _after_victory(duel, fight, winner)


def _judge(duel: Duel, territory: int) -> Fight:
    """D10, D14: a side's bonus is added once, and not to a side with no robots."""
    face = duel.territories[territory].face
    terms = [duel.turn.terms(side, duel.score) for side in SIDES]
    counts = tuple(terms[side_of(seat)].count(player.sealed, face) for seat, player in enumerate(duel.players))
    bonuses = tuple(terms[side].side_bonus if any(counts[side::2]) else 0 for side in SIDES)
    totals = tuple(sum(count.value for squad in counts[side::2] for count in squad) + bonuses[side] for side in SIDES)
    return Fight(duel.turn, territory, counts, bonuses, totals)


def _after_victory(duel: Duel, fight: Fight, winner: int) -> Duel:
    """D11, D13, D15."""
    pile = tuple(robot for side in (1 - winner, winner) for each in duel.players[side::2] for robot in each.sealed)
    territories = list(duel.territories)
    territories[fight.territory] = Territory(territories[fight.territory].face, winner, pile)
    after = replace(
        duel,
        players=tuple(_spend(player) for player in duel.players),
        territories=tuple(territories),
        fights=(*duel.fights, fight),
        score=(duel.score[0] + (winner == 0), duel.score[1] + (winner == 1)),
        passed_turns=0,
    )
    if after.score[winner] == TERRITORIES_TO_WIN:
        return replace(after, ending=Ending.FOUR_TERRITORIES)
    if not any(player.hand for player in after.players):
        return replace(after, ending=Ending.NO_CARDS)
    return _next_turn(after)


def _spend(player: Player) -> Player:
    spent = {robot.number for robot in player.sealed}
    cards = (*(robot for robot in player.hand if robot.number not in spent), *player.reserve)
    return Player(cards[:HAND_SIZE], cards[HAND_SIZE:], player.resting)


def _after_tie(duel: Duel, fight: Fight) -> Duel:
    """D12."""
    after = replace(
        duel,
        players=tuple(replace(player, sealed=()) for player in duel.players),
        turn=replace(duel.turn, chosen=None, tied=(*duel.turn.tied, fight.territory)),
        fights=(*duel.fights, fight),
    )
    if after.choices:
        return after
    after = replace(after, passed_turns=duel.passed_turns + 1)
    return replace(after, ending=Ending.DEADLOCK) if after.passed_turns == PASSES_TO_END else _next_turn(after)


def _next_turn(duel: Duel) -> Duel:
    """D6, D14, D16."""
    seats = len(duel.players)
    in_order = ((duel.turn.chooser + step) % seats for step in range(1, seats + 1))
    chooser = next(seat for seat in in_order if duel.players[seat].hand)
    pile, used = duel.missions, (*duel.used_missions, duel.turn.mission)
    if not pile:
        pile, used = tuple(shuffled(used, Random(f"{duel.seed} missions {duel.turn.number}"))), ()
    return replace(duel, turn=Turn(duel.turn.number + 1, pile[0], chooser), missions=pile[1:], used_missions=used)
