"""Whole duels between bots."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from app.duel.bots import Bot, thoughtful_move
from app.duel.cards import Deck
from app.duel.dealing import deal
from app.duel.moves import play
from app.duel.sight import sight_of
from app.duel.state import Duel, side_of


@dataclass(frozen=True, slots=True)
class Tally:
    games: int
    wins: tuple[int, int]
    draws: int


def play_out(deck: Deck, duel: Duel, bots: tuple[Bot, Bot], chance: Random) -> Duel:
    """`bots` go by side."""
    while awaited := duel.awaited:
        seat = awaited[0]
        duel = play(duel, bots[side_of(seat)](deck, sight_of(duel, seat), seat, chance))
    return duel


def simulate(
    deck: Deck, seats: int, games: int, seed: int, bots: tuple[Bot, Bot] = (thoughtful_move, thoughtful_move)
) -> Tally:
    chance = Random(f"{seed} simulation")
    winners = Counter(
        play_out(deck, deal(deck, seats, chance.getrandbits(64)), bots, chance).winner for _ in range(games)
    )
    return Tally(games, (winners[0], winners[1]), winners[None])
