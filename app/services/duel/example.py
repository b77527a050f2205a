"""The rulebook's example, played with the shipped cards, so that the page of rules shows what the rules really do."""

from functools import reduce

from app.duel.cards import Deck
from app.duel.moves import Choose, Commit, Move, play
from app.duel.state import Duel, Player, Territory, Turn

_SQUADS = (("Mallet", "Poker"), ("Anchor",))


def example_duel(shipped: Deck) -> Duel:
    """Just after its one fight."""
    robots = {robot.name.en: robot for faction in shipped.factions for cards in faction.sets for robot in cards}
    face = next(face for card in shipped.territories for face in card if face.name.en == "Long Bridge")
    mission = next(mission for mission in shipped.missions if mission.name.en == "Clear signal")
    hands = [tuple(robots[name] for name in squad) for squad in _SQUADS]
    start = Duel(0, tuple(Player(hand, (), ()) for hand in hands), (Territory(face),), Turn(1, mission, 0), ())
    moves: list[Move] = [Commit(seat, tuple(robot.number for robot in hand)) for seat, hand in enumerate(hands)]
    return reduce(play, moves, play(start, Choose(0, 0)))
