"""The `street-capture` command. Each command imports what it needs when it runs, so that all start quickly."""

import io
import sys

import typer

from app.cli import adjudicate, duel, maps, serve
from app.refusals import RefusalError

commands = typer.Typer(
    help="Runs a live street-capture game in a town.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
commands.command()(serve.serve)
commands.command()(serve.demo)
commands.command()(adjudicate.adjudicate)
commands.command()(maps.import_map)
commands.add_typer(duel.commands, name="duel")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows would otherwise write a pipe in a code page that lacks Czech letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        commands(prog_name="street-capture")
    except RefusalError as refusal:
        from app.words.refusals import explain

        sys.exit(explain(refusal))
