import math

import pytest
from shapely import LineString, MultiLineString, Point, Polygon

from app.maps import board_file
from app.maps.board_file import BoardFile, demo_board, parse_board
from app.refusals import RefusalError

SMALLEST = {"name": "Town", "hub": {"name": "Hub", "streets": ["a"]}, "streets": [{"id": "a", "name": "A"}]}


def course(street):
    return Polygon(street.area) if street.area else MultiLineString(street.lines)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"format": 99, "streets": "changed beyond recognition"}, "board_too_new"),
        ({"streets": SMALLEST["streets"] * 2}, "street_id_twice"),
        ({"hub": {"name": "Hub", "streets": ["b"]}}, "hub_street_unknown"),
        ({"junctions": [{"streets": ["a", "b"]}]}, "junction_street_unknown"),
        ({"streets": [{"id": "a", "name": "A", "lines": [[[0, 0]]]}]}, "field_too_few"),
        ({"streets": [{"id": "a", "name": "A", "spot": [0, 1e9]}]}, "field_too_big"),
    ],
)
def test_a_broken_board_is_refused(change, code):
    with pytest.raises(RefusalError) as caught:
        parse_board({**SMALLEST, **change})
    assert caught.value.code == code


def test_detail_is_limited(monkeypatch):
    monkeypatch.setattr(board_file, "MAX_POINTS", 3)
    with pytest.raises(RefusalError, match="board_too_detailed"):
        parse_board({**SMALLEST, "backdrop": {"lanes": [[[0, 0], [1, 1]]] * 2}})


def test_a_stored_board_comes_back_the_same():
    stored = BoardFile.model_validate_json(demo_board().model_dump_json(exclude_none=True))
    assert stored.model_dump() == demo_board().model_dump()


def test_the_demo_town_is_ready_to_play():
    town = demo_board()
    assert (town.hub.name, len(town.hub.streets), len(town.board.teleports)) == ("Velké náměstí", 8, 4)
    assert 35 <= len(town.streets) <= 40
    assert town.board.connected(set(town.street_names)) == set(town.street_names)
    for street in town.streets:
        assert math.hypot(*street.spot) <= 400
        assert course(street).distance(Point(street.spot)) < 2


def test_the_demo_town_plays_as_it_is_drawn():
    town = demo_board()
    listed = {(one, other) for junction in town.junctions for one in junction.streets for other in junction.streets}
    touching = {(a.id, b.id) for a in town.streets for b in town.streets if course(a).distance(course(b)) < 8}
    assert touching == listed
    rim = LineString([*town.hub.area, town.hub.area[0]])
    assert {street.id for street in town.streets if course(street).distance(rim) < 8} == set(town.hub.streets)
