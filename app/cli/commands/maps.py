import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.refusals import InvalidError, RefusalError

if TYPE_CHECKING:
    from app.maps.importing import Imported

commands = typer.Typer()

USUAL_TEAMS = 4
_DEGREES = r"([+-]?\d+(?:[.,]\d+)?)\s*°?\s*"
# Also as map sites copy it, such as "49.3086N, 14.1470E", and with decimal commas.
_POSITION = re.compile(rf"\s*{_DEGREES}([NS]?)\s*[,; ]\s*{_DEGREES}([EW]?)\s*", re.IGNORECASE)


@commands.command()
def import_map(
    file: Annotated[Path, typer.Argument(help="OSM XML (also .gz, .bz2), PBF, Overpass JSON or GeoJSON.")],
    hub: Annotated[str, typer.Option(metavar="NAME", help="The main square; case and accents do not matter.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="The board file to write.")],
    at: Annotated[str | None, typer.Option(metavar="LAT,LON", help="Chooses among places of that name.")] = None,
    radius: Annotated[float, typer.Option(metavar="METRES", help="How far from the hub streets reach.")] = 400,
    shortest: Annotated[float, typer.Option(metavar="METRES", help="Shorter streets are dropped.")] = 30,
    longest: Annotated[float | None, typer.Option(metavar="METRES", help="Longer streets are split.")] = None,
    name: Annotated[str | None, typer.Option(help="The board's name; by default the town's or the hub's.")] = None,
    paths: Annotated[bool, typer.Option("--paths", help="Make streets of unnamed paths too.")] = False,
) -> None:
    """Make a board from map data."""
    from app.maps.importing import Options, import_board
    from app.maps.importing.formats import check_file_size
    from app.reading import read_file
    from app.words.boards import path_words

    position = None if at is None else parse_position(at)
    options = Options(
        hub,
        position,
        radius,
        shortest,
        math.inf if longest is None else longest,
        name,
        path_words=path_words() if paths else None,
    )
    if file.is_file():
        check_file_size(file.stat().st_size)
        if output.exists() and output.samefile(file):
            raise InvalidError("output_is_input", file=str(output))
    raw = read_file(file)
    try:
        imported = import_board(raw, options)
    except RefusalError as refusal:
        raise refusal.inside("in_file", file=str(file)) from None
    try:
        output.write_text(imported.town.model_dump_json(exclude_none=True) + "\n", encoding="utf-8")
    except OSError as error:
        raise InvalidError("unwritable_file", file=str(output), cause=error.strerror) from error
    _report(imported, output)


def parse_position(text: str) -> tuple[float, float]:
    match = _POSITION.fullmatch(text)
    if not match:
        raise InvalidError("bad_position", value=text)
    lat, south, lon, west = match.groups()
    return (
        float(lat.replace(",", ".")) * (-1 if south.upper() == "S" else 1),
        float(lon.replace(",", ".")) * (-1 if west.upper() == "W" else 1),
    )


def _report(imported: "Imported", output: Path) -> None:
    from app.maps.checks import streets_needed
    from app.words.boards import LEFT_OUT

    town = imported.town
    print(f"Wrote {output}: {town.name}. Streets: {len(town.streets)}. Junctions: {len(town.junctions)}.")
    lists = {
        f"Entering {town.hub.name}": [town.street_names[street] for street in town.hub.streets],
        "Teleports": [street.name for street in town.streets if street.teleport],
        "Warning, busy main roads": [street.name for street in town.streets if street.busy],
    }
    for reason, words in LEFT_OUT.items():
        lists[f"Left out, wholly or in part ({words})"] = [name for name, why in imported.left_out if why == reason]
    for heading, names in lists.items():
        if names:
            print(f"{heading}: {', '.join(names)}")
    if len(town.streets) < streets_needed(USUAL_TEAMS):
        print(f"The board is small for {USUAL_TEAMS} teams. Try a larger --radius, or --paths.")
