"""An invented town that is hard to letter."""

import cmath
from functools import cache
from itertools import pairwise

from app.maps.board_file import parse_board

_PEOPLE = "Jana Palacha,Boženy Němcové,Karla Čapka,Aloise Jiráska,Bedřicha Smetany,Elišky Krásnohorské,Josefa Lady,Jana Nerudy,Emy Destinnové,Mikoláše Alše"
_PLACES = "Hradbami,Kostelem,Mlýnem,Radnicí,Pivovarem,Zámkem,Školou,Branou,Klášterem,Sýpkou"
_PLAIN = "Hradební,Radniční,Biskupská,Kněžská,Široká,Hroznová,Krajinská,Mlýnská,Kanovnická,Panská,Piaristická,Řeznická,Soukenická,Hrnčířská,Kovářská,Lázeňská,Solní,Úzká,Dlouhá,Vodní"
NAMES = [
    *_PEOPLE.split(","),
    *(f"{where} {place}" for where in ("Za", "Pod", "Před") for place in _PLACES.split(",")),
    *_PLAIN.split(","),
]
# Metres from the hub: a cramped core, and airy outskirts.
_AVENUES, _CROSSINGS = (-380, -190, -85, -30, 30, 85, 190, 380), (-330, -110, -30, 30, 110, 330)
SLANT = 0.5  # radians, anticlockwise


def _at(east, south):
    place = complex(east, south) * cmath.rect(1, -SLANT)
    return round(place.real, 1), round(place.imag, 1)


@cache
def crowded_town():
    """Sixty streets on a slanting grid, each one or two blocks long."""
    runs = [[(x, y), (x, far)] for x in _AVENUES for y, far in pairwise(_CROSSINGS) if (abs(x), y) != (30, -30)]
    stretches = ((0, 1, 2), (2, 3), (3, 4), (4, 5), (5, 6, 7))
    runs += [
        [(_AVENUES[index], y) for index in stretch]
        for y in _CROSSINGS[:5]
        for stretch in stretches
        if (stretch, abs(y)) != ((3, 4), 30)
    ]
    runs = {f"s{index}": run for index, run in enumerate(runs[:60])}
    hub = [(-30, -30), (30, -30), (30, 30), (-30, 30)]
    meeting = {point: [key for key, run in runs.items() if point in run] for run in runs.values() for point in run}
    streets = [
        {"id": key, "name": NAMES[index * 7 % 60], "lines": [[_at(*point) for point in run]]}
        for index, (key, run) in enumerate(runs.items())
    ]
    return parse_board(
        {
            "name": "Těsnov",
            "credit": "© OpenStreetMap contributors, ODbL",
            "origin": {"lat": 49, "lon": 15},
            "hub": {
                "name": "Rynek",
                "streets": [key for at in hub for key in meeting[at]],
                "area": [_at(*at) for at in hub],
            },
            "streets": streets,
            "junctions": [
                {"streets": keys, "at": _at(*at)} for at, keys in meeting.items() if keys[1:] and at not in hub
            ],
        }
    )
