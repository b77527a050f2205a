"""The duel's simulation: its speed, the shipped deck's balance, and the bot against random play."""

import time

from app.duel.bots import random_move, thoughtful_move
from app.duel.simulation import simulate
from app.services.duel.deck_file import read_deck, shipped_deck_text

GAMES = 10_000
GAMES_AGAINST_RANDOM = 1_000
GOAL_A_SECOND = 200
SEED = 1


def main() -> None:
    deck = read_deck(shipped_deck_text())
    first, second = (faction.name.en for faction in deck.factions)
    for seats in (2, 4):
        started = time.process_time()
        tally = simulate(deck, seats, GAMES, SEED)
        speed = GAMES / (time.process_time() - started)
        a, b, draws = (count / GAMES for count in (*tally.wins, tally.draws))
        as_a = simulate(deck, seats, GAMES_AGAINST_RANDOM, SEED, (thoughtful_move, random_move)).wins[0]
        as_b = simulate(deck, seats, GAMES_AGAINST_RANDOM, SEED, (random_move, thoughtful_move)).wins[1]
        print(f"{seats} players")
        print(f"  {speed:.0f} games a second of processor time, {speed / GOAL_A_SECOND:.1f} times the goal")
        print(f"  of {GAMES:,} games: {first} {a:.1%}, {second} {b:.1%}, draws {draws:.1%}")
        print(f"  the bot beats random play as {first} in {as_a / GAMES_AGAINST_RANDOM:.1%}", end="")
        print(f", as {second} in {as_b / GAMES_AGAINST_RANDOM:.1%}")


if __name__ == "__main__":
    main()
