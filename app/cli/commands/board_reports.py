import json
import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.refusals import InvalidError, RefusalError

if TYPE_CHECKING:
    from app.maps.balance import Balance
    from app.maps.board_file import BoardFile

commands = typer.Typer()

BoardPath = Annotated[Path, typer.Argument(help="A board, as import-map writes it.")]
Teams = Annotated[int, typer.Option(metavar="N", min=2, max=8)]
AsJson = Annotated[bool, typer.Option("--json", help="Print one line of JSON.")]


class Shown(StrEnum):
    FIGHTS = "fights"
    TAKEN = "taken"
    CHOKES = "chokes"
    CUT_OFF = "cut_off"
    METRES = "metres"


@commands.command()
def check_map(
    file: BoardPath,
    teams: Teams = 4,
    report_seconds: Annotated[int, typer.Option(metavar="S", min=1, max=86_400, help="The report window.")] = 300,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: AsJson = False,
    round_seconds: Annotated[int, typer.Option(metavar="S", min=1, max=86_400, help="A round's length.")] = 900,
) -> None:
    """Report a board's faults, and fail if it has any."""
    from app.maps.checks import check_board, check_size
    from app.words.boards import say_finding

    town = _read(file)
    findings = check_board(town, teams, report_seconds, round_seconds)
    faults = sum(finding.is_fault for finding in findings)
    if as_json:
        listed = [{**asdict(each), "is_fault": each.is_fault, "message": say_finding(each)} for each in findings]
        print(json.dumps({"findings": listed}, ensure_ascii=False))
    else:
        for finding in findings:
            print(f"{'Fault' if finding.is_fault else 'Warning'}: {say_finding(finding)}")
            for street in finding.streets:
                print(f"  {town.street_names[street]} ({f'{finding.metres[street]} m' if finding.metres else street})")
        for finding in check_size(town, teams):
            print(f"Note: {say_finding(finding)}")
        if not town.is_to_scale:
            print("Distances were not checked, because the board is not drawn to scale.")
        print(f"{town.name}. Streets: {len(town.streets)}. Faults: {faults}. Warnings: {len(findings) - faults}.")
    if faults or (strict and findings):
        raise typer.Exit(1)


@commands.command()
def simulate(
    file: BoardPath,
    games: Annotated[int, typer.Option(metavar="N", min=1, max=100_000)] = 200,
    teams: Teams = 4,
    players: Annotated[int, typer.Option(metavar="N", min=1, max=40, help="In each team.")] = 8,
    seed: Annotated[int, typer.Option(metavar="S")] = 1,
    heat_map: Annotated[Path | None, typer.Option(metavar="OUT.svg", help="Also draw the heat map.")] = None,
    show: Annotated[Shown, typer.Option(help="What the heat map shows.")] = Shown.FIGHTS,
    as_json: AsJson = False,
    advise: Annotated[bool, typer.Option("--advise", help="Also try out changes, and list those that help.")] = False,
) -> None:
    """Play bot games on a board, and report its balance."""
    from app.maps import balance
    from app.maps.drawing.heat import Measure, heat_svg

    town = _read(file)
    if heat_map and heat_map.exists() and heat_map.samefile(file):
        raise InvalidError("output_is_input", file=str(heat_map))
    for step in balance.simulate(town, balance.Trial(games, teams, players, seed)):
        if isinstance(step, int):
            _show_progress(step, games)
            continue
        print(json.dumps(asdict(step), ensure_ascii=False) if as_json else "\n".join(_report(town, step, show)))
        try:
            if heat_map:
                heat_map.write_text(heat_svg(town, step, Measure(show)), encoding="utf-8")
        except OSError as error:
            raise InvalidError("unwritable_file", file=str(heat_map), cause=error.strerror) from error
        if advise:
            print(_advice(town, step, as_json))


def _advice(town: "BoardFile", balance: "Balance", as_json: bool) -> str:
    from app.maps.editing.advice import advise
    from app.maps.editing.starting import from_board
    from app.words.verdicts import say_change, say_effects

    changes = next(step for step in advise(from_board(town).layout, balance) if isinstance(step, list))
    said = [
        f"{say_change(each, town.street_names)}. "
        + "; ".join("{}: {} to {}".format(*effect) for effect in say_effects(each))
        for each in changes
    ]
    return (
        json.dumps({"changes": said}, ensure_ascii=False) if as_json else "\n".join(said or ["No change to propose."])
    )


def _read(file: Path) -> "BoardFile":
    from app.maps.board_file import read_board
    from app.reading import read_file

    raw = read_file(file)
    try:
        return read_board(raw)
    except RefusalError as refusal:
        raise refusal.inside("in_file", file=str(file)) from None


def _show_progress(played: int, games: int) -> None:
    """One line that counts on a terminal; a line for every tenth in a log."""
    if sys.stderr.isatty():
        print(f"\rPlayed {played} of {games}", end="\n" if played == games else "", file=sys.stderr, flush=True)
    elif played * 10 // games > (played - 1) * 10 // games:
        print(f"Played {played} of {games}", file=sys.stderr, flush=True)


def _report(town: "BoardFile", balance: "Balance", shown: Shown) -> list[str]:
    from app.maps.drawing.heat import HOTTEST, Measure, heat_levels
    from app.maps.verdict import concerns_of
    from app.words.boards import say_measure
    from app.words.verdicts import VERDICTS, say_concern, verdict_of

    trial, levels = balance.trial, heat_levels(balance, Measure(shown))
    lines = [f"{town.name}. Games: {trial.games}. Teams: {trial.teams} of {trial.players}.", ""]
    lines.append(" " * HOTTEST + "".join(f"{measure:>9}" for measure in Measure))
    for street in sorted(balance.streets, key=lambda street: -(getattr(street, shown) or 0)):
        figures = "".join(f"{say_measure(measure, getattr(street, measure)):>9}" for measure in Measure)
        lines.append(f"{'█' * levels[street.id]:·<{HOTTEST}}{figures}  {street.name}")
    lists = {
        **({"Unreachable": balance.unreachable} if balance.unreachable else {}),
        "Never taken": balance.never_taken,
        "Rarely taken": balance.rarely_taken,
        "Choke points": balance.choke_points,
    }
    concerns = concerns_of(town, balance)
    lines += ["", VERDICTS[verdict_of(concerns)], *(say_concern(concern, balance) for concern in concerns), ""]
    lines += [f"{heading}: {', '.join(each.name for each in streets) or 'none'}" for heading, streets in lists.items()]
    lines.append(
        f"Cut off: new land in {balance.rounds_with_cut_off:.0%} of rounds; {balance.land_cut_off:.0%} of owned streets"
    )
    if balance.metres_a_game is None:
        return [*lines, "Running: not measured, because the board is not drawn to scale"]
    return [*lines, f"Running: {balance.metres_a_game} m a player in a game; at most {balance.most_metres_a_game} m"]
