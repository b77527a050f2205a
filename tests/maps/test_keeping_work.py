"""What the organiser did by hand outlives other edits, and a download."""

import json
from dataclasses import replace
from functools import reduce

import pytest

from app.maps.board_file import read_board
from app.maps.editing.edits import Edit, apply
from app.maps.editing.starting import from_import, from_picture
from app.maps.editing.whole_file import read_whole, write_whole
from app.maps.pictures import read_picture
from tests.support.surveys import paper_map


def edited(layout, *edits):
    return reduce(apply, (Edit(**edit) for edit in edits), layout)


def traced(*streets, reach=33):
    piece = from_picture(read_picture(paper_map()), "Lhota", "Náves", 800)
    drawn = ({"kind": "draw_street", "name": name, "points": points, "reach": reach} for name, *points in streets)
    return replace(piece, layout=edited(piece.layout, {"kind": "outline_hub", "points": [(0, 0)]}, *drawn))


@pytest.mark.parametrize(("east", "keeper"), [(50, "dlouha"), (280, "dlouha-2")])
def test_a_fight_spot_stays_where_it_was_put(survey, east, keeper):
    layout = from_import(survey.imported()).layout
    split = {"kind": "split", "street": "dlouha", "points": [(130, 0)]}
    assert edited(layout, split).street(keeper).spot is None
    layout = edited(layout, {"kind": "move_spot", "street": "dlouha", "points": [(east, 0)]}, split)
    assert {each.id: each.spot for each in layout.streets if "dlouha" in each.id and each.spot} == {keeper: (east, 0)}
    merged = edited(layout, {"kind": "merge", "street": "dlouha", "others": ["dlouha-2"]})
    assert merged.street("dlouha").spot == (east, 0)


def test_a_finger_joins_only_what_it_is_nearest_to():
    """On a phone, a fingertip is some thirty metres wide."""
    layout = traced(
        ("A", (40, 0), (300, 0)),
        ("B", (100, 3), (100, 200)),
        ("C", (128, -15), (128, -200)),
        ("D", (20, 45), (20, 230)),
        ("E", (-50, 220), (300, 220)),
    ).layout
    places = {"".join(junction.streets): junction.at for junction in layout.junctions}
    assert places == {"ab": (100, 0), "ac": (128, 0), "be": (100, 220), "de": pytest.approx((20, 220), abs=1)}
    assert layout.hub.streets == ("a", "d")


def test_a_download_comes_back_whole(survey):
    imported = from_import(survey.way("Dvůr", (100, 0), (100, 90), access="private").imported())
    for piece, street in ((imported, "kratka"), (traced(("A", (25, 0), (300, 0)), ("B", (99, 0), (99, 200))), "b")):
        layout = edited(piece.layout, {"kind": "in_play", "street": street, "on": False})
        raw = write_whole(replace(piece, layout=layout)).encode()
        back = read_whole(raw)
        assert read_board(raw) == layout.as_board(piece.backdrop) == back.layout.as_board(back.backdrop)
        assert (set(back.layout.streets), back.layout.omissions) == (set(layout.streets), layout.omissions)
        assert (back.layout.picture, bool(back.picture)) == (layout.picture, bool(piece.picture))
        returned = edited(back.layout, {"kind": "in_play", "street": street})
        assert returned.as_board().board.neighbours == piece.layout.as_board().board.neighbours


def test_a_download_that_was_changed_by_hand_is_believed(survey):
    piece = from_import(survey.imported())
    file = json.loads(
        write_whole(replace(piece, layout=edited(piece.layout, {"kind": "in_play", "street": "pricna", "on": False})))
    )
    file["streets"], file["hub"]["streets"] = [{**file["streets"][1], "name": "Nová"}], ["kratka"]
    layout = read_whole(json.dumps(file).encode()).layout
    assert ([street.name for street in layout.streets], layout.junctions) == (["Nová", "Příčná"], ())
