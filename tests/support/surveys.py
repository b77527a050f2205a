"""Small towns, written in metres east and north of the square, in each format that the importer reads."""

import io
import json
import math
from xml.sax.saxutils import quoteattr

from PIL import Image

from app.maps.importing import Options, import_board

REAL_HUBS = {
    "pisek.osm": "Velké náměstí",
    "heidelberg.osm.pbf": "Marktplatz",
    "lviv.overpass.json": "Ринок площа",
    "cluj.geojson": "Piața Unirii",
}


def degrees(point):
    east, north = point
    return round(15 + east / 111_195 / math.cos(math.radians(50)), 7), round(50 + north / 111_195, 7)


class Survey:
    def __init__(self):
        self.ways = []

    def way(self, name, *points, **tags):
        tags = {"highway": "residential", "name": name, **tags}
        self.ways.append(({key: value for key, value in tags.items() if value}, points))
        return self

    def node_ids(self, sign=1):
        points = dict.fromkeys(point for _, points in self.ways for point in points)
        return {point: sign * (len(points) - index) for index, point in enumerate(points)}

    def xml(self, *, sign=1, missing=(), extra=""):
        """Ways come first and ids descend, as nothing promises an order."""
        ids = self.node_ids(sign)
        lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<osm version="0.6">']
        for number, (tags, points) in enumerate(self.ways, 1):
            lines += [f'<way id="{sign * number}">', *(f'<nd ref="{ids[point]}"/>' for point in points)]
            lines += [*(f'<tag k="{key}" v={quoteattr(value)}/>' for key, value in tags.items()), "</way>"]
        for point, node in ids.items():
            if point not in missing:
                lines.append('<node id="{}" lon="{}" lat="{}"/>'.format(node, *degrees(point)))
        return "\n".join([*lines, extra, "</osm>"]).encode()

    def overpass(self, *, geometry=False):
        ids = self.node_ids()
        places = {point: dict(zip(("lon", "lat"), degrees(point), strict=True)) for point in ids}
        elements = [] if geometry else [{"type": "node", "id": ids[point], **places[point]} for point in ids]
        for number, (tags, points) in enumerate(self.ways, 1):
            key, source = ("geometry", places) if geometry else ("nodes", ids)
            elements.append({"type": "way", "id": number, "tags": tags, key: [source[point] for point in points]})
        return json.dumps({"elements": elements}).encode()

    def geojson(self):
        features = [
            {"properties": tags, "geometry": {"type": "LineString", "coordinates": list(map(degrees, points))}}
            for tags, points in self.ways
        ]
        return json.dumps({"type": "FeatureCollection", "features": features}).encode()

    def imported(self, **options):
        return import_board(self.xml(), Options(**{"hub": "Velké náměstí", **options}))

    def neighbours(self, street, **options):
        return self.imported(**options).town.board.neighbours[street]


def small_town():
    """A square, with Dlouhá going east and Krátká north, and Příčná off Dlouhá."""
    town = Survey().way("Velké náměstí", (-30, -30), (30, -30), (30, 0), (30, 30), (0, 30), (-30, 30), (-30, -30))
    town.way("Dlouhá", (30, 0), (100, 0), (200, 0), (300, 0))
    town.way("Krátká", (0, 30), (0, 150))
    return town.way("Příčná", (200, 0), (200, 100), (200, 200))


def park_town():
    """The small town, with unnamed paths through a park, past a church and by a pond, and a street further out."""
    town = small_town().way("Dlouhá", (300, 0), (500, 0)).way("Vnější", (500, 0), (500, 150))
    town.way("Krátká", (0, 150), (0, 200))
    town.way("Sady", (30, 120), (170, 120), (170, 180), (30, 180), (30, 120), highway=None, leisure="park")
    town.way("sv. Jakub", (110, 60), (130, 60), (130, 90), (110, 60), highway=None, building="church")
    town.way(None, (210, -60), (250, -60), (250, -100), (210, -60), highway=None, natural="water")
    town.way(None, (0, 150), (100, 150), highway="footway").way(None, (100, 150), (200, 100), highway="path")
    town.way(None, (100, 0), (100, 150), highway="footway").way(None, (200, 0), (199, -130), highway="path")
    town.way(None, (0, 200), (-120, 200), highway="steps")
    town.way(None, (30, 0), (40, 8), (190, 8), (200, 0), highway="footway")
    return town.way(None, (300, 0), (300, 200), highway="path", access="private")


def paper_map(kind="PNG", size=(800, 600), **options):
    encoded = io.BytesIO()
    Image.new("RGB", size, "wheat").save(encoded, kind, **options)
    return encoded.getvalue()
