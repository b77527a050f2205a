import json
from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def adjudicate(file: Annotated[Path, typer.Argument(help="A .json scenario, or a .jsonl with one a line.")]) -> None:
    """Resolve scenarios and print one JSON line for each."""
    from app.services.practice.scenarios import adjudicate_file

    for answer in adjudicate_file(file):
        print(json.dumps(answer, ensure_ascii=False))
