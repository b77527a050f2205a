"""Streets drawn, put in and out of play, split and merged."""

from collections.abc import Sequence

import shapely
from shapely import LineString, Point, Polygon
from shapely.ops import substring

from app.maps.board_file import Junction, Line, Ring, Street
from app.maps.editing.joining import SAME_JUNCTION, connect, rewired
from app.maps.editing.layout import Layout
from app.maps.editing.snapping import snapped, with_ends_led_to
from app.maps.geometry import XY, joined, lines_of, nearest_on, parts_of, points_of, polygons_of
from app.maps.ground import course_of, hub_ground, spot_of, to_xy
from app.maps.importing.names import new_id, unused_name
from app.refusals import InvalidError

# All in metres.
SHORTEST_PART = 5
SNAP_TO_JUNCTION = 12
INCLUDED_REACH = 15


def draw(layout: Layout, name: str, points: Sequence[XY], reach: float, *, is_square: bool) -> Layout:
    street = Street(id=fresh_id(layout, name), name=name)
    if is_square:
        street = street.model_copy(update={"kind": "square", "area": outline_through(points)})
    elif len(set(points)) > 1 and LineString(points).length >= SHORTEST_PART:
        street = street.model_copy(update={"lines": (tuple(points),)})
    else:
        raise InvalidError("street_needs_points")
    if street.lines and reach > SAME_JUNCTION:
        street = street.model_copy(update={"lines": (snapped(layout, points, reach),)})
        layout, reach = with_ends_led_to(layout, street, reach), SAME_JUNCTION
    return connect(layout.changed(streets=(*layout.streets, street)), street, reach, at_crossings=True)


def include(layout: Layout, street_id: str) -> Layout:
    """A street that the import left out has no junctions yet, and gets those that its ends suggest."""
    street = layout.street(street_id)
    layout = layout.changed(excluded=tuple(other for other in layout.excluded if other != street_id))
    is_joined = street_id in layout.hub.streets or any(street_id in each.streets for each in layout.junctions)
    return layout if is_joined else connect(layout, street, INCLUDED_REACH, at_crossings=False)


def exclude(layout: Layout, street_id: str) -> Layout:
    return layout.changed(excluded=tuple(dict.fromkeys((*layout.excluded, layout.street(street_id).id))))


def delete(layout: Layout, street_id: str) -> Layout:
    gone = layout.street(street_id)
    return rewired(layout, street_id, None).changed(
        streets=tuple(street for street in layout.streets if street is not gone),
        excluded=tuple(street for street in layout.excluded if street != street_id),
        omissions=tuple(omission for omission in layout.omissions if omission.street != street_id),
    )


def move_spot(layout: Layout, street_id: str, at: XY) -> Layout:
    """To the nearest point of the street itself."""
    return layout.with_street(street_id, spot=to_xy(nearest_on(course_of(layout.street(street_id)), Point(at))))


def split(layout: Layout, street_id: str, at: XY) -> Layout:
    """Two streets that meet at the cut. Each junction, and the hub, goes to the part that lies at it."""
    street = layout.street(street_id)
    own = [junction for junction in layout.junctions if street_id in junction.streets and junction.at]
    crossing = next((each for each in own if Point(each.at or at).dwithin(Point(at), SNAP_TO_JUNCTION)), None)
    first, second, cut = _halves(street, Point(crossing.at if crossing and crossing.at else at))
    name = unused_name(street.name, (each.name for each in layout.streets))
    second = second.model_copy(update={"id": fresh_id(layout, name), "name": name, "teleport": False})
    courses = {half.id: course_of(half) for half in (first, second)}

    def beside(place: shapely.Geometry, old: tuple[str, ...]) -> tuple[str, ...]:
        gaps = {half: float(shapely.distance(course, place)) for half, course in courses.items()}
        near = [half for half, gap in gaps.items() if gap <= min(gaps.values()) + 1]
        return (*(other for other in old if other != street_id), *near)

    junctions = [
        Junction(streets=beside(Point(each.at or at), each.streets), at=each.at) if each in own else each
        for each in layout.junctions
    ]
    if not any(courses.keys() <= set(junction.streets) for junction in junctions):
        junctions.append(Junction(streets=tuple(courses), at=cut))
    if street_id in layout.hub.streets:
        layout = layout.with_hub(streets=beside(hub_ground(layout.hub.area), layout.hub.streets))
    streets = (part for each in layout.streets for part in ((first, second) if each is street else (each,)))
    excluded = (*layout.excluded, second.id) if street_id in layout.excluded else layout.excluded
    return layout.changed(streets=tuple(streets), junctions=tuple(junctions), excluded=excluded)


def _halves(street: Street, near: Point) -> tuple[Street, Street, XY]:
    """The first keeps a square's ground. Other lines go with the half that they hang on."""
    lines = [part for part in parts_of(street.lines, street.area) if isinstance(part, LineString)]
    if not lines:
        raise InvalidError("square_not_split")
    main = min(lines, key=near.distance)
    offset = main.project(near)
    if not SHORTEST_PART <= offset <= main.length - SHORTEST_PART:
        raise InvalidError("split_at_end")
    stretches = [lines_of(substring(main, 0, offset)), lines_of(substring(main, offset, main.length))]
    if street.area:
        stretches.sort(key=lambda stretch: stretch[0].distance(parts_of([], street.area)[0]))
    for branch in sorted((line for line in lines if line is not main), key=main.distance):
        min(stretches, key=lambda stretch: min(map(branch.distance, stretch))).append(branch)
    first = street.model_copy(update={"lines": _stored(stretches[0]), "spot": None})
    second = first.model_copy(update={"lines": _stored(stretches[1]), "area": None, "kind": "street"})
    if spot := _placed_spot(street):
        if course_of(first).distance(Point(spot)) <= course_of(second).distance(Point(spot)):
            first = first.model_copy(update={"spot": spot})
        else:
            second = second.model_copy(update={"spot": spot})
    return first, second, to_xy(main.interpolate(offset))


def _placed_spot(street: Street) -> XY | None:
    """None for one that merely lies in the middle, where an import proposes it."""
    middles = (
        spot_of(street.model_copy(update={"spot": None, "lines": lines})) for lines in (street.lines, street.lines[:1])
    )
    return (
        street.spot if street.spot and not any(middle.dwithin(Point(street.spot), 1.5) for middle in middles) else None
    )


def merge(layout: Layout, street_id: str, other_id: str) -> Layout:
    """One street, with the first one's name and the neighbours of both."""
    street, other = layout.street(street_id), layout.street(other_id)
    if street is other:
        raise InvalidError("same_street_twice")
    one, two = course_of(street), course_of(other)
    meet = any({street_id, other_id} <= set(junction.streets) for junction in layout.junctions)
    if not (meet or {street_id, other_id} <= set(layout.hub.streets) or one.dwithin(two, INCLUDED_REACH)):
        raise InvalidError("merge_apart", name=street.name, other=other.name)
    bridge = lines_of(shapely.shortest_line(one, two)) if meet and one.distance(two) > 1 else []
    parts = [*parts_of(street.lines, street.area), *parts_of(other.lines, other.area), *bridge]
    areas = [part for part in parts if isinstance(part, Polygon)]
    merged = layout.with_street(
        street_id,
        lines=_stored(joined(part for part in parts if isinstance(part, LineString))) or street.lines,
        area=_one_outline(areas) if areas else street.area,
        kind="square" if areas else street.kind,
        teleport=street.teleport or other.teleport,
        busy=street.busy or other.busy,
        spot=_placed_spot(street) or _placed_spot(other),
    )
    return delete(rewired(merged, other_id, street_id), other_id)


def _one_outline(areas: list[Polygon]) -> Ring:
    whole = (
        shapely.union_all(areas).buffer(INCLUDED_REACH, join_style="mitre").buffer(-INCLUDED_REACH, join_style="mitre")
    )
    return ring_of(whole if isinstance(whole, Polygon) and whole.area else shapely.union_all(areas).convex_hull)


def outline_through(points: Sequence[XY]) -> Ring:
    """Corners that were tapped out of order still make one piece of ground."""
    area = Polygon(points) if len(set(points)) > 2 else Polygon()
    area_or_hull = area if area.is_valid else area.convex_hull
    if area_or_hull.area < SHORTEST_PART**2:
        raise InvalidError("square_needs_points")
    return ring_of(area_or_hull)


def ring_of(area: shapely.geometry.base.BaseGeometry) -> Ring:
    return _stored([max(polygons_of(area), key=lambda part: part.area).exterior])[0][:-1]


def fresh_id(layout: Layout, name: str) -> str:
    return new_id(name, {street.id for street in layout.streets})


def _stored(lines: Sequence[LineString]) -> tuple[Line, ...]:
    return tuple(tuple((round(x, 1), round(y, 1)) for x, y in points_of(line)) for line in lines)
