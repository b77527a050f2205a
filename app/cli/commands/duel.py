import json
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.refusals import InvalidError, RefusalError

if TYPE_CHECKING:
    from app.duel.cards import Deck

commands = typer.Typer(
    name="duel", help="The territory duel, a card game.", no_args_is_help=True, rich_markup_mode=None
)


class RandomSide(StrEnum):
    A = "a"
    B = "b"


@commands.command()
def simulate(
    deck: Annotated[Path | None, typer.Option(metavar="FILE", help="By default the shipped deck.")] = None,
    players: Annotated[int, typer.Option(metavar="2|4")] = 2,
    games: Annotated[int, typer.Option(metavar="N", min=1)] = 1000,
    seed: Annotated[int, typer.Option(metavar="S")] = 1,
    random_side: Annotated[RandomSide | None, typer.Option(help="This faction plays at random.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Play duels between bots, and report how often each faction wins."""
    from app.duel import simulation
    from app.duel.bots import random_move, thoughtful_move

    if players not in (2, 4):
        raise InvalidError("duel_two_or_four")
    cards = _read(deck)
    first, second = (random_move if side is random_side else thoughtful_move for side in RandomSide)
    tally = simulation.simulate(cards, players, games, seed, (first, second))
    if as_json:
        print(json.dumps(asdict(tally)))
        return
    print(f"{cards.name.en}. Players: {players}. Games: {games}.")
    for label, count in zip(
        [*(each.name.en for each in cards.factions), "Draws"], [*tally.wins, tally.draws], strict=True
    ):
        print(f"{label}: {count} ({count / games:.1%})")


def _read(file: Path | None) -> "Deck":
    from app.reading import read_file
    from app.services.duel.deck_file import deck_text, read_deck, shipped_deck_text

    if file is None:
        return read_deck(shipped_deck_text())
    raw = read_file(file)
    try:
        return read_deck(deck_text(raw))
    except RefusalError as refusal:
        raise refusal.inside("in_file", file=str(file)) from None
