"""Streets and their meetings as a board, with proposed fight spots and teleports."""

import math
from collections import Counter
from typing import Any

from shapely import Point
from shapely.geometry.base import BaseGeometry

from app.maps.board_file import BoardFile, Street
from app.maps.geometry import heart_of, middle_of, nearest_on
from app.maps.importing.backdrop import rounded
from app.maps.importing.meetings import Meeting, as_junctions
from app.maps.importing.names import new_id, part_name, unused_name
from app.maps.importing.streets import Draft
from app.maps.importing.tagging import Reason
from app.maps.spots import parted

TELEPORTS = 4
STREETS_PER_TELEPORT = 4
SHORTEST_TELEPORT = 70  # metres; a shorter street has no room for a star
CLEAR_OF_HUB = 12  # metres
SHORTEST_SPARE = 5  # metres


def reachable(hub: Draft, meetings: list[Meeting]) -> set[Draft]:
    found = {hub}
    while beyond := {street for meeting in meetings if meeting.streets & found for street in meeting.streets} - found:
        found |= beyond
    return found


def assemble(hub: Draft, streets: list[Draft], meetings: list[Meeting], radius: float) -> dict[str, Any]:
    """The `hub`, `streets` and `junctions` of a board."""
    entering = {street for meeting in meetings if hub in meeting.streets for street in meeting.streets}
    # The part of a street that enters the hub, or else the longest, keeps the plain name.
    streets = sorted(streets, key=lambda street: (street.name, street not in entering, -street.size))
    field = _field(radius).difference(hub.course.buffer(CLEAR_OF_HUB))
    grounds = {street: street.course.intersection(field) for street in streets}
    spots = parted({street: _spot(street, field) for street in streets}, grounds)
    teleports = _teleports({street: spot for street, spot in spots.items() if street not in entering})
    parts: Counter[str] = Counter()
    ids: dict[Draft, str] = {}
    described = []
    for street in streets:
        parts[street.name] += 1
        name = part_name(street.name, parts[street.name])
        ids[street] = new_id(name, set(ids.values()))
        described.append({**_describe(street, ids[street], name, spots[street]), "teleport": street in teleports})
    apart = [meeting for meeting in meetings if hub not in meeting.streets and meeting.streets <= ids.keys()]
    junctions = [
        {"streets": sorted(ids[street] for street in junction.streets), "at": tuple(map(round, junction.at))}
        for junction in as_junctions(apart)
        if not (junction.streets <= entering and hub.course.dwithin(Point(junction.at), 25))
    ]
    return {
        "hub": {"name": hub.name, "streets": [ids[s] for s in streets if s in entering], "area": _outline(hub)},
        "streets": described,
        "junctions": sorted(junctions, key=str),
    }


def spare_streets(drafts: list[tuple[Draft, Reason]], town: BoardFile, radius: float) -> list[tuple[Street, Reason]]:
    """Drafts that are not on the board, with names and ids that differ from its own."""
    names = dict(town.street_names)
    spare = []
    for draft, why in drafts:
        if draft.size >= SHORTEST_SPARE:
            name = unused_name(draft.name, names.values())
            street = Street(**_describe(draft, new_id(name, names.keys()), name, _spot(draft, _field(radius))))
            names[street.id] = name
            spare.append((street, why))
    return spare


def _describe(street: Draft, street_id: str, name: str, spot: Point) -> dict[str, Any]:
    return {
        "id": street_id,
        "name": name,
        "kind": "square" if street.area else "street",
        "busy": street.busy,
        "lines": [rounded(line) for line in street.lines],
        "area": _outline(street),
        "spot": (round(spot.x), round(spot.y)),
    }


def _field(radius: float) -> BaseGeometry:
    return Point(0, 0).buffer(radius - 1, quad_segs=24)


def _spot(street: Draft, field: BaseGeometry) -> Point:
    """The street's middle, or the nearest point to it in the field: within the radius, and not in the hub."""
    middle = heart_of(street.area) if street.area else middle_of(street.lines[:1])
    within = street.course.intersection(field)
    return middle if within.is_empty else nearest_on(within, middle)


def _outline(street: Draft) -> list[tuple[int, int]] | None:
    return rounded(street.area.exterior)[:-1] if street.area else None


def _teleports(spots: dict[Draft, Point]) -> list[Draft]:
    """Each as far as can be from the hub and from the others, and if possible not on a busy or a tiny street."""
    count = min(TELEPORTS, len(spots) // STREETS_PER_TELEPORT)
    chosen: list[Draft] = []

    def remoteness(street: Draft) -> tuple[bool, bool, float]:
        spot = spots[street]
        apart = [spot.distance(spots[other]) for other in chosen]
        return not street.busy, street.size >= SHORTEST_TELEPORT, min([1.5 * math.hypot(spot.x, spot.y), *apart])

    # A lone teleport would lead nowhere.
    while count > 1 and len(chosen) < count:
        chosen.append(max((street for street in spots if street not in chosen), key=remoteness))
    return chosen
