"""D4 to D6: the set-up."""

from random import Random

from app.duel.cards import Deck, Robot
from app.duel.chance import shuffled
from app.duel.state import HAND_SIZE, Duel, Player, Territory, Turn, side_of

LAID_OUT = 8
RESTING = 3


def deal(deck: Deck, seats: int, seed: int) -> Duel:
    """`seats` is two or four. A player with no partner draws one of the faction's sets by lot."""
    chance = Random(f"{seed} deal")
    territories = tuple(Territory(shuffled(card, chance)[0]) for card in shuffled(deck.territories, chance)[:LAID_OUT])
    missions = shuffled(deck.missions, chance)
    sets = [shuffled(faction.sets, chance) for faction in deck.factions]
    players = tuple(_player(sets[side_of(seat)].pop(), chance) for seat in range(seats))
    chooser = shuffled(range(seats), chance)[0]
    return Duel(seed, players, territories, Turn(1, missions[0], chooser), tuple(missions[1:]))


def _player(robots: tuple[Robot, ...], chance: Random) -> Player:
    pile = tuple(shuffled(robots, chance))
    return Player(resting=pile[:RESTING], hand=pile[RESTING : RESTING + HAND_SIZE], reserve=pile[RESTING + HAND_SIZE :])
