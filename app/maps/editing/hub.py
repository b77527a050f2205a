"""Changes to the hub, and to the size of the whole board."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError
from shapely import Point

from app.maps.board_file import Junction, Street
from app.maps.editing.layout import Layout
from app.maps.editing.streets import delete, fresh_id, outline_through, ring_of
from app.maps.geometry import XY, nearest_on
from app.maps.ground import PLAIN_HUB_RADIUS, course_of, hub_ground, to_xy
from app.refusals import InvalidError

HALF_STREET = 8  # metres


def make_hub(layout: Layout, street_id: str) -> Layout:
    """The street becomes the hub, entered by its neighbours, and the old hub a square like any other."""
    street = layout.street(street_id)
    if layout.has_hub:
        layout = _with_hub_as_square(layout)
    meeting = (junction.streets for junction in layout.junctions if street_id in junction.streets)
    entering = dict.fromkeys(other for streets in meeting for other in streets if other != street_id)
    area = street.area or ring_of(course_of(street).buffer(HALF_STREET, quad_segs=2))
    return delete(layout, street_id).with_hub(name=street.name, streets=tuple(entering), area=area)


def _with_hub_as_square(layout: Layout) -> Layout:
    ground = hub_ground(layout.hub.area)
    square = Street(id=fresh_id(layout, layout.hub.name), name=layout.hub.name, kind="square", area=ring_of(ground))
    mouths = (
        Junction(streets=(square.id, street), at=to_xy(nearest_on(ground.exterior, course_of(layout.street(street)))))
        for street in layout.hub.streets
    )
    return layout.changed(streets=(*layout.streets, square), junctions=(*layout.junctions, *mouths))


def outline_hub(layout: Layout, points: Sequence[XY], reach: float) -> Layout:
    """New ground for the hub, round if there is one point. The streets within `reach` of it now enter it."""
    disc = Point(points[0]).buffer(PLAIN_HUB_RADIUS, quad_segs=4)
    area = ring_of(disc) if len(set(points)) == 1 else outline_through(points)
    entering = (street.id for street in layout.streets if course_of(street).dwithin(hub_ground(area), reach))
    return layout.with_hub(area=area, streets=tuple(entering))


def set_entering(layout: Layout, street_id: str, enters: bool) -> Layout:
    if (layout.street(street_id).id in layout.hub.streets) == enters:
        return layout
    others = tuple(street for street in layout.hub.streets if street != street_id)
    return layout.with_hub(streets=(*others, street_id) if enters else others)


def rescale(layout: Layout, street_id: str, metres: float) -> Layout:
    """Makes a board that was drawn over a picture as large as it must be for this street to be that long."""
    length = length_of(layout.street(street_id))
    if layout.picture is None or not length:
        raise InvalidError("scale_is_fixed")

    def scaled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: part if key == "value" else scaled(part) for key, part in value.items()}
        if isinstance(value, tuple):
            return tuple(map(scaled, value))
        return round(value * metres / length, 2) if type(value) in (int, float) else value

    try:
        return Layout.model_validate(scaled(layout.model_dump()))
    except ValidationError as error:
        raise InvalidError("edit_too_large") from error


def length_of(street: Street) -> float:
    """0 for a square."""
    return 0 if street.area else course_of(street).length
