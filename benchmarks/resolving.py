"""Resolving a round, per placement, beside `Game.process()` of the diplomacy package, per order."""

import time
from random import Random
from statistics import median

from app.maps.board_file import demo_board
from app.rules.house_rules import Rules
from app.rules.resolve import resolve
from benchmarks.rig import rivals
from benchmarks.rig.matches import bot_rounds

TURNS = 15


def ours(seed: int) -> float:
    """Over a ten-round game between four bots of eight players."""
    board, rules, seconds, placements = demo_board().board, Rules(), 0.0, 0
    for state, plans in bot_rounds(rules, seed=seed):
        lines = [line for plan in plans.values() for line in plan]
        began = time.process_time()
        resolve(board, rules, state, lines)
        seconds += time.process_time() - began
        placements += len(lines)
    return seconds / placements


def theirs(seed: int) -> float:
    """Over ten movement phases of random legal orders. Its retreats and builds are not timed."""
    from diplomacy import Game

    game, random, seconds, orders, phases = Game(), Random(seed), 0.0, 0, 0
    while phases < 10:
        possible, given = game.get_all_possible_orders(), 0
        for power in game.powers:
            places = [place for place in game.get_orderable_locations(power) if possible[place]]
            game.set_orders(power, [random.choice(sorted(possible[place])) for place in places])
            given += len(places)
        is_movement, began = game.phase_type == "M", time.process_time()
        game.process()
        if is_movement:
            seconds, orders, phases = seconds + time.process_time() - began, orders + given, phases + 1
    return seconds / orders


def main() -> None:
    if not rivals.add_diplomacy_to_path():
        raise SystemExit("The diplomacy package could not be installed.")
    own, other = map(median, zip(*((ours(seed), theirs(seed)) for seed in range(TURNS)), strict=True))
    print(f"Processor time, median of {TURNS} games")
    print(f"  diplomacy, an order  {other * 1e6:6.1f} µs")
    print(f"  ours, a placement    {own * 1e6:6.1f} µs, {other / own:.1f} times faster")


if __name__ == "__main__":
    main()
