"""The commands that move games between servers. They work whether the server is running or not."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.commands.serve import DataDir
from app.refusals import InvalidError, RefusalError

if TYPE_CHECKING:
    from app.services.core.backend import Backend

commands = typer.Typer()


@contextmanager
def _opened(data_dir: Path | None, *, must_exist: bool) -> Iterator["Backend"]:
    from app.services.core.startup import open_backend
    from app.settings import read_settings
    from app.store.database import FILE_NAME

    settings = read_settings(data_dir=data_dir, workers=1)
    if must_exist and not settings.database_url and not (settings.data_dir / FILE_NAME).is_file():
        raise InvalidError("no_database", folder=str(settings.data_dir))
    backend = open_backend(settings)
    with closing(backend.database):
        yield backend


@commands.command()
def list_games(data_dir: DataDir = None) -> None:
    """Print each game's id, rounds published and name, the newest first."""
    from app.services.game_files.exporting import every_game

    with _opened(data_dir, must_exist=True) as backend:
        for game_id, setup, play in every_game(backend):
            print(game_id, f"{play.state.round - 1}/{setup.rules.rounds}", setup.name, sep="\t")


@commands.command()
def export_game(
    game_id: Annotated[str, typer.Argument(metavar="ID", help="As in the game's addresses, or from list-games.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="[default: named after the game]")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Write a game to one file, with its links and its secret placements."""
    from app.services.game_files import exporting

    with _opened(data_dir, must_exist=True) as backend:
        file = exporting.export_game(backend, game_id, owner=None)
    output = output or Path(exporting.file_name(file))
    try:
        output.touch(0o600)
        output.write_bytes(file.to_bytes())
    except OSError as error:
        raise InvalidError("unwritable_file", file=str(output), cause=error.strerror) from error
    print(output)


@commands.command()
def import_game(
    file: Annotated[Path, typer.Argument(help="An export or a backup.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the game if it is here already.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Take in a game from a file. Its links and codes stay valid."""
    from app.reading import read_file
    from app.services.game_files import importing
    from app.services.game_files.reading import read_game_file

    raw = read_file(file)
    try:
        game = read_game_file(raw, any_size=True)
    except RefusalError as refusal:
        raise refusal.inside("in_file", file=str(file)) from None
    with _opened(data_dir, must_exist=False) as backend:
        importing.import_game(backend, game, importing.Arrival(owner=None, replace=replace))
    print(game.id, f"{len(game.publications)}/{game.setup.rules.rounds}", game.setup.name, sep="\t")
