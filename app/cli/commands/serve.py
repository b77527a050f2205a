"""The commands that run the server."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()

Host = Annotated[str | None, typer.Option(help="The address to listen on. [default: every network]")]
Port = Annotated[int | None, typer.Option(help="[default: 8000, or the next that is free]")]
DataDir = Annotated[Path | None, typer.Option(help="Where games are kept. [default: your user's data folder]")]


@commands.command()
def serve(
    host: Host = None,
    port: Port = None,
    data_dir: DataDir = None,
    second_backup_dir: Annotated[Path | None, typer.Option(help="Also back up here, such as to a USB stick.")] = None,
    workers: Annotated[int | None, typer.Option(help="Processes; more than one need PostgreSQL. [default: 1]")] = None,
) -> None:
    """Migrate the database and run the server."""
    from app.cli.running import run_server
    from app.settings import read_settings

    run_server(
        read_settings(host=host, port=port, data_dir=data_dir, second_backup_dir=second_backup_dir, workers=workers)
    )


@commands.command()
def start(host: Host = None, port: Port = None, data_dir: DataDir = None) -> None:
    """What a double-click does: serve on a free port, and open the organiser's page in the browser."""
    from app.cli import double_click

    double_click.start(host=host, port=port, data_dir=data_dir)


@commands.command()
def demo(
    host: Host = None,
    port: Port = None,
    data_dir: Annotated[Path | None, typer.Option(help="[default: a temporary folder]")] = None,
) -> None:
    """Run the server with a fast game between bots already under way."""
    from app.cli.running import run_server
    from app.settings import read_settings

    with tempfile.TemporaryDirectory(prefix="street-capture-demo-", ignore_cleanup_errors=True) as scratch:
        settings = read_settings(host=host, port=port, data_dir=data_dir or Path(scratch))
        # A demo must not land among real games just because their database is configured.
        run_server(settings.model_copy(update={"database_url": None, "workers": 1}), with_demo=True)
