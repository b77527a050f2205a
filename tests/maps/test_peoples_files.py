"""Map files as people really have them."""

import gzip
import json
from pathlib import Path

import pytest

from app.maps.importing import Options, import_board
from app.maps.importing.enlarging import Offer, offers_for
from app.refusals import RefusalError
from app.words.boards import path_words
from app.words.refusals import explain
from tests.support.surveys import degrees, park_town

INPUTS = Path(__file__).with_name("inputs")
EXPECTED = json.loads((INPUTS / "expected.json").read_text("utf-8"))
HUB = Options("Velké náměstí")


def streets_of(raw, options=HUB):
    return sorted(import_board(raw, options).town.street_names.values())


def refusal_of(raw, options=HUB):
    with pytest.raises(RefusalError) as caught:
        import_board(raw, options)
    return explain(caught.value)


@pytest.mark.parametrize("file", EXPECTED)
def test_files_as_people_bring_them(file):
    raw, options = (INPUTS / file).read_bytes(), Options("Náměstí")
    if EXPECTED[file]:
        assert streets_of(raw, options) == EXPECTED[file]
    else:
        assert "Query timed out" in refusal_of(raw, options)


def test_a_download_that_broke_off_or_never_began_names_its_cause(survey):
    answer = json.loads(survey.overpass())
    for raw, words in (
        (survey.xml(extra="<error>Mismatch in tags &amp; nodes</error>"), "Mismatch in tags & nodes"),
        (gzip.compress(survey.xml(extra="<remark> runtime error: Query run out of memory </remark>")), "out of memory"),
        (json.dumps(answer | {"error": "Connection lost"}).encode(), "Connection lost"),
        (json.dumps({"elements": [*answer["elements"], {"error": "Cut"}]}).encode(), "(Cut)"),
        (b"You requested too many nodes (limit is 50000). Either request a smaller area", "Export a smaller area"),
        (b"<html><body><p>Error: runtime error: open64: rate_limited</p></body></html>", "busy map server"),
    ):
        assert words in refusal_of(raw)
    harmless = survey.way("<remark>error", (300, 0), (300, 90)).xml(
        extra="<remark>runtime remark: Timeout is 25.</remark>"
    )
    assert len(streets_of(harmless)) == 4


def test_xml_whose_members_carry_their_points():
    def points(*places):
        return "".join('<nd lon="{}" lat="{}"/>'.format(*degrees(place)) for place in places)

    raw = f"""<osm><note>Data</note><meta osm_base="x"/><node id="1" lat="50" lon="15"/>
      <way id="1"><bounds minlat="1"/>{points((30, 30), (200, 30))}<nd ref="7"/><tag k="highway" v="path"/><tag k="name" v="Dlouhá"/></way>
      <relation id="1"><member type="way" ref="5" role="outer">{points((-30, -30), (30, -30), (30, 30), (-30, 30), (-30, -30))}</member>
      <tag k="type" v="multipolygon"/><tag k="place" v="square"/><tag k="name" v="Velké náměstí"/></relation></osm>"""
    assert streets_of(raw.encode()) == ["Dlouhá"]


@pytest.mark.parametrize(("bridge", "meet"), [(False, True), ("false", True), (0, True), ("", True), (True, False)])
def test_geojson_collections_and_switches(bridge, meet):
    def line(*places):
        return {"type": "LineString", "coordinates": list(map(degrees, places))}

    def collection(*parts):
        return {"type": "GeometryCollection", "geometries": parts}

    features = [
        {"properties": {"name": "Velké náměstí"}, "geometry": {"type": "Point", "coordinates": degrees((0, 0))}},
        {
            "properties": {"name": "A"},
            "geometry": collection(line((20, 0), (100, 0)), collection(line((100, 0), (300, 0)))),
        },
        {"properties": {"name": "B", "bridge": bridge}, "geometry": line((200, -100), (200, 100))},
    ]
    assert streets_of(json.dumps({"features": features}).encode()) == (["A", "B"] if meet else ["A"])


@pytest.mark.parametrize("value", ["private", "no", "military", "permit", "private;delivery"])
def test_ways_closed_to_the_public_are_left_out(survey, value):
    survey.way("Auta", (100, 0), (100, 90), access=value).way("Chodci", (100, 0), (100, -90), foot=value)
    imported = survey.way("Pěší zóna", (300, 0), (300, 90), access=value, foot="yes").imported()
    assert sorted(imported.town.street_names.values()) == ["Dlouhá", "Krátká", "Pěší zóna", "Příčná"]
    assert [name for name, _ in imported.left_out] == ["Auta", "Chodci"]


def test_unnamed_paths_are_called_after_what_they_pass():
    town = park_town().imported(path_words=path_words("cs")).town
    paths = {street.name: street.id for street in town.streets if street.name.startswith("Cesta")}
    assert sorted(paths) == ["Cesta u vody", "Cesta – Krátká", "Cesta – Sady", "Cesta – sv. Jakub"]
    assert town.board.neighbours[paths["Cesta – Sady"]] == {"kratka", "pricna", paths["Cesta – sv. Jakub"]}


def test_a_small_board_gets_the_offers_that_add_streets():
    def offers(wanted, largest=2000):
        return offers_for(park_town().xml(), HUB, 3, wanted, path_words(), largest)

    assert offers(20) == [Offer(600, False, 4), Offer(400, True, 7), Offer(600, True, 8)]
    assert offers(7) == offers(20, 400)
    assert offers(20, 400) == [Offer(400, True, 7)]
    assert offers(3) == []
