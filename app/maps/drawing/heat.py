"""A board's balance as a heat map."""

import math
from enum import StrEnum

from markupsafe import escape

from app.maps.balance import Balance
from app.maps.board_file import BoardFile
from app.maps.drawing import map_key, map_svg
from app.resources import PACKAGE

HOTTEST = 5


class Measure(StrEnum):
    """Each is a field of `StreetBalance`."""

    FIGHTS = "fights"
    TAKEN = "taken"
    CHOKES = "chokes"
    CUT_OFF = "cut_off"
    METRES = "metres"


def highest(balance: Balance, measure: Measure) -> float:
    return float(max(getattr(street, measure) or 0 for street in balance.streets))


def heat_levels(balance: Balance, measure: Measure) -> dict[str, int]:
    """0 for none at all, and then equal steps up to the board's highest value."""
    top = highest(balance, measure) or 1
    return {street.id: math.ceil((getattr(street, measure) or 0) / top * HOTTEST) for street in balance.streets}


def heat_svg(town: BoardFile, balance: Balance, measure: Measure) -> str:
    """The game's own map, coloured, as a file that needs no other."""
    svg = str(map_svg(town))
    for street, level in heat_levels(balance, measure).items():
        for attribute in (f'data-street="{escape(street)}"', f'data-caption="{escape(street)}"'):
            svg = svg.replace(attribute, f'{attribute} data-heat="{level}"')
    sheets = "".join((PACKAGE / "static/css" / name).read_text("utf-8") for name in ("map.css", "heat.css"))
    key = "; ".join(f"{number} {name}" for number, name in map_key(town))
    return svg.replace("<defs>", f"<desc>{escape(key)}</desc><style>{escape(sheets)}</style><defs>", 1)
