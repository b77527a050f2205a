"""Gathers the many ways of one name into places."""

from collections import Counter

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from app.maps.geometry import polygons_of
from app.maps.importing.features import Feature
from app.maps.importing.names import names_of
from app.maps.importing.tagging import is_square

# Ways of one square that are less than twice this apart have the square between them.
SQUARE_CLOSING = 35
POINT_SQUARE_RADIUS = 25


def clusters(geometries: list[BaseGeometry], gap: float) -> list[list[int]]:
    """The indices of geometries that hang together across gaps of at most `gap`."""
    tree = shapely.STRtree(geometries)
    unseen = dict.fromkeys(range(len(geometries)))
    found = []
    while unseen:
        group = [unseen.popitem()[0]]
        for index in group:
            for other in map(int, tree.query(geometries[index], "dwithin", gap)):
                if other in unseen:
                    del unseen[other]
                    group.append(other)
        found.append(sorted(group))
    return sorted(found)


def footprint(feature: Feature) -> BaseGeometry:
    return shapely.MultiLineString(feature.lines) if feature.lines else shapely.Point(feature.runs[0][0])


def usual_spelling(features: list[Feature]) -> str:
    """The commonest spelling; of equals, the one written out."""
    spellings = Counter(names_of(feature.tags)[0] for feature in features)
    return max(spellings, key=lambda name: (spellings[name], len(name), name))


def square_ground(features: list[Feature]) -> Polygon:
    """The ground of a square, be it mapped as an area, a ring of streets, a few open ways or a point."""
    lines = [line for feature in features for line in feature.lines]
    if not lines:
        return footprint(features[0]).buffer(POINT_SQUARE_RADIUS, quad_segs=4)
    outlines = [feature.enclosed() for feature in features if feature.is_area or is_square(feature.tags)]
    grown = shapely.union_all([*lines, *outlines]).buffer(SQUARE_CLOSING, join_style="mitre", mitre_limit=2)
    filled = shapely.union_all([Polygon(part.exterior) for part in polygons_of(grown)])
    ground = shapely.union_all(
        [filled.buffer(2 - SQUARE_CLOSING, join_style="mitre"), *(line.buffer(2, quad_segs=1) for line in lines)]
    )
    largest = max(polygons_of(ground), key=lambda part: part.area)
    return polygons_of(Polygon(largest.exterior).simplify(1))[0]
