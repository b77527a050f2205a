"""The `street-capture` command. Each command imports what it needs when it runs, so that all start quickly."""

import io
import sys

import typer

from app.refusals import RefusalError
from app.resources import modules_in

program = typer.Typer(
    help="Runs a live street-capture game in a town.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for part in modules_in("app.cli.commands"):
    program.add_typer(part.commands)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows would otherwise write a pipe in a code page that lacks Czech letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        program(prog_name="street-capture")
    except RefusalError as refusal:
        from app.words.refusals import explain

        sys.exit(explain(refusal))
