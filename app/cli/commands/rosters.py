import json
from pathlib import Path
from random import Random
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command("check-roster")
def check_roster(
    file: Annotated[Path, typer.Argument(help="A CSV, XLSX or text file.")],
    teams: Annotated[int | None, typer.Option(min=2, max=8, help="Deal a plain list into this many teams.")] = None,
    seed: Annotated[int, typer.Option(help="Another number deals differently.")] = 0,
) -> None:
    """Print a roster as it is read."""
    from app.reading import read_file
    from app.refusals import InvalidError, RefusalError
    from app.services.rosters import read_roster
    from app.services.rosters.seating import deal
    from app.words.terms import TEAM_NAMES

    raw = read_file(file)
    try:
        roster = read_roster(raw)
        if roster.names and teams is None:
            raise InvalidError("roster_needs_dealing")
        found = roster.teams or deal(roster.names, list(TEAM_NAMES.values())[:teams], Random(seed))
    except RefusalError as refusal:
        raise refusal.inside("in_file", file=str(file)) from None
    listed = [{"name": name, "players": players} for name, players in found.items()]
    print(json.dumps({"teams": listed}, ensure_ascii=False))
