import bz2
import gzip
import subprocess
import sys

import osmium
import pytest

from app.cli.commands.maps import parse_position
from app.maps.board_file import read_board
from app.maps.importing import Options, formats, import_board
from app.refusals import RefusalError
from app.words.refusals import explain

HUB = Options("Velké náměstí")


def refusal_of(raw, options=HUB):
    with pytest.raises(RefusalError) as caught:
        import_board(raw, options)
    assert all(explain(caught.value, language).endswith(".") for language in ("cs", "en"))
    return caught.value


def as_pbf(xml, folder):
    with osmium.SimpleWriter(folder / "town.osm.pbf") as writer:
        for found in osmium.FileProcessor(osmium.io.FileBuffer(xml, "osm")):
            writer.add(found)
    return (folder / "town.osm.pbf").read_bytes()


def test_every_format_gives_the_same_board(survey, tmp_path):
    xml = survey.xml()
    files = {
        "gzip": gzip.compress(xml),
        "bzip2": bz2.compress(xml),
        "pbf": as_pbf(xml, tmp_path),
        "JOSM's negative ids": survey.xml(sign=-1),
        "byte order mark": b"\xef\xbb\xbf" + xml,
        "UTF-16": xml.decode().encode("utf-16"),
        "Overpass": survey.overpass(),
        "Overpass with geometry": survey.overpass(geometry=True),
        "GeoJSON": survey.geojson(),
    }
    expected = import_board(xml, HUB).town
    assert [name for name, raw in files.items() if import_board(raw, HUB).town != expected] == []


def test_a_file_cut_short_is_refused(survey, tmp_path):
    xml = survey.xml()
    for raw in (xml, gzip.compress(xml), bz2.compress(xml), as_pbf(xml, tmp_path)):
        assert refusal_of(raw[:-20]).code == "map_damaged"


@pytest.mark.parametrize(
    ("raw", "code"),
    [
        (b" \n", "empty_file"),
        (b"\x89PNG\r\n", "map_format_unknown"),
        (b"<html></html>", "map_format_unknown"),
        (b"PK\x03\x04", "map_is_zip"),
        (b'{"streets": []}', "map_is_board"),
        (b'{"elements": [', "bad_json"),
        (b'{"elements": [], "remark": "runtime error: Query timed out"}', "map_damaged"),
        (b'{"elements": [{"type": "NODE"}]}', "field_not_a_choice"),
        (b'<osm version="0.6"></osm>', "map_without_streets"),
        (b'{"features": [{"geometry": {"type": "Point", "coordinates": [-774000, -1126000]}}]}', "map_bad_coordinates"),
    ],
)
def test_a_wrong_file_is_refused_with_the_cause(raw, code):
    assert refusal_of(raw).code == code


def test_sizes_are_limited(survey, monkeypatch):
    monkeypatch.setattr(formats, "MAX_FILE_BYTES", 1000)
    monkeypatch.setattr(formats, "MAX_UNPACKED_BYTES", 1000)
    assert refusal_of(survey.xml()).code == "map_too_large"
    assert refusal_of(gzip.compress(survey.xml())).code == "map_unpacks_too_large"


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress])
def test_a_large_packed_file_is_measured_unless_it_is_too_tight_for_a_map(survey, monkeypatch, pack):
    xml = survey.xml()
    monkeypatch.setattr(formats, "HELD_UNMEASURED", len(xml) // 2)
    assert import_board(pack(xml), HUB).town == import_board(xml, HUB).town
    monkeypatch.setattr(formats, "MAX_UNPACKED_BYTES", len(xml) - 1)
    assert refusal_of(pack(xml)).code == "map_unpacks_too_large"
    monkeypatch.undo()
    assert refusal_of(pack(b"<osm>") + pack(b" " * 10**6) * 2000).code == "map_packed_too_tightly"


@pytest.mark.parametrize("typed", ["velke namesti", " VELKÉ  NÁM. ", "náměstí Velké"])
def test_the_hub_is_found_however_it_is_typed(survey, typed):
    assert survey.imported(hub=typed).town.hub.name == "Velké náměstí"


def test_an_unknown_hub_gets_the_nearest_names(survey):
    assert refusal_of(survey.xml(), Options("Velký náměsti")).params["nearest"].startswith("Velké náměstí")


def test_a_name_of_two_places_needs_a_position(survey):
    survey.way("Velké náměstí", (0, 5000), (0, 5060)).way("Vesnická", (0, 5060), (0, 5200))
    assert "50.00000,15.00000; 50.04524,15.00000" in explain(refusal_of(survey.xml()))
    assert survey.imported(at=(50.045, 15)).town.hub.streets == ("vesnicka",)
    assert refusal_of(survey.xml(), Options("Velké náměstí", at=(15, 50))).code == "hub_not_there"


def test_a_hub_may_be_named_only_on_its_relation(blank):
    blank.way(None, (-30, 0), (0, 30), (30, 0), highway=None).way(None, (30, 0), (0, -30), (-30, 0), highway=None)
    blank.way("Dlouhá", (30, 0), (200, 0)).way("Rynek", (900, 0), (920, 0), highway="platform")
    relation = """<relation id="1"><member type="way" ref="1" role="outer"/><member type="way" ref="2" role="outer"/>
        <tag k="type" v="multipolygon"/><tag k="highway" v="pedestrian"/><tag k="name" v="Rynek"/></relation>"""
    assert import_board(blank.xml(extra=relation), Options("Rynek")).town.hub.streets == ("dlouha",)


@pytest.mark.parametrize("radius", [0, -400, 1e9, float("nan")])
def test_a_senseless_radius_is_refused(survey, radius):
    assert refusal_of(survey.xml(), Options("Velké náměstí", radius=radius)).code == "radius_out_of_range"


@pytest.mark.parametrize("typed", ["49.3,-14.1", "49.3N, 14.1W", "49,3; -14,1", "49.3 -14.1"])
def test_positions_as_people_paste_them(typed):
    assert parse_position(typed) == (49.3, -14.1)


def test_the_command_writes_a_board_or_says_why_not(survey, tmp_path):
    source, board = tmp_path / "export", tmp_path / "board.json"
    source.write_bytes(survey.way("Ostrovní", (-200, 0), (-300, 0)).xml())

    def run(hub, output):
        command = [sys.executable, "-m", "app", "import-map", source, "--hub", hub, "-o", output]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)

    for failed, cause in ((run("Rynek", board), "nearest names"), (run("velke namesti", source), "another file")):
        assert failed.returncode == 1
        assert cause in failed.stderr
        assert "Traceback" not in failed.stderr
    assert not board.exists()
    assert "(no way to it from the hub): Ostrovní" in run("velke namesti", board).stdout
    assert read_board(board.read_bytes()).hub.streets == ("dlouha", "kratka")
