from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from app.maps.board_file import demo_board
from app.maps.checks import check_board
from app.maps.drawing import map_svg
from app.maps.editing.bench import pieces_of
from app.maps.editing.edits import Edit, Kind, apply
from app.maps.editing.starting import from_board, from_import, from_picture
from app.maps.pictures import Picture
from app.refusals import RefusalError
from tests.support.surveys import small_town

# On a board, y runs south: Krátká and Příčná lie at negative y.
TOWN = from_import(
    small_town().way("Ostrovní", (210, 200), (300, 200)).way("Dvůr", (100, 0), (100, 80), access="private").imported()
).layout
PAPER = from_picture(Picture(b"", 800, 600), "Lhota", "Náves", 800).layout


def after(layout, kind, street=None, **fields):
    return apply(layout, Edit(kind=kind, street=street, **fields))


def neighbours(layout, street):
    return layout.as_board().board.neighbours[street]


def refusal_of(*arguments, **fields):
    with pytest.raises(RefusalError) as caught:
        after(*arguments, **fields)
    return caught.value.code


def test_a_board_comes_out_as_it_went_in():
    piece = from_board(demo_board())
    assert piece.layout.as_board(piece.backdrop) == demo_board()


def test_an_excluded_street_returns_with_its_junctions():
    without = after(TOWN, "in_play", "dlouha", on=False)
    assert (without.as_board().hub.streets, without.as_board().junctions) == (("kratka",), ())
    assert after(without, "in_play", "dlouha").as_board() == TOWN.as_board()


def test_what_the_import_left_out_can_be_brought_into_play():
    assert [(each.street, each.why) for each in TOWN.omissions] == [("ostrovni", "unreachable"), ("dvur", "private")]
    assert neighbours(after(TOWN, "in_play", "dvur"), "dvur") == {"dlouha"}
    assert neighbours(after(TOWN, "in_play", "ostrovni"), "ostrovni") == {"pricna"}


def test_a_split_gives_each_junction_to_the_part_at_it():
    layout = after(TOWN, "split", "dlouha", points=[(120, 5)])
    assert layout.street("dlouha-2").name == "Dlouhá (2)"
    assert set(layout.hub.streets) == {"dlouha", "kratka"}
    assert neighbours(layout, "dlouha-2") == {"dlouha", "pricna"}
    assert neighbours(layout, "pricna") == {"dlouha-2"}
    assert after(layout, "merge", "dlouha", others=["dlouha-2"]).as_board().board == TOWN.as_board().board


def test_a_split_near_a_crossing_is_made_at_it():
    layout = after(TOWN, "split", "dlouha", points=[(193, 0)])
    assert [set(junction.streets) for junction in layout.junctions] == [{"dlouha", "dlouha-2", "pricna"}]


def test_a_merged_street_has_the_neighbours_and_the_teleport_of_both():
    layout = after(after(TOWN, "teleport", "dlouha"), "merge", "pricna", others=["dlouha"])
    assert set(layout.hub.streets) == {"pricna", "kratka"}
    assert (layout.street("pricna").teleport, layout.junctions) == (True, ())


def test_junctions_are_added_and_removed():
    joined = after(TOWN, "join", "kratka", others=["pricna"], points=[(200, -100)])
    assert "pricna" in neighbours(joined, "kratka")
    added = joined.junctions[-1]
    removed = after(joined, "unjoin", points=[added.at], others=added.streets)
    assert removed == TOWN == after(removed, "unjoin", points=[added.at], others=added.streets)


def test_a_fight_spot_stays_on_its_street():
    assert after(TOWN, "move_spot", "dlouha", points=[(250, 40)]).street("dlouha").spot == (250, 0)


def test_the_old_hub_becomes_a_square():
    town = after(TOWN, "make_hub", "dlouha").as_board()
    assert (town.hub.name, set(town.hub.streets)) == ("Dlouhá", {"pricna", "velke-namesti"})
    assert town.board.neighbours["kratka"] == {"velke-namesti"}


def test_streets_drawn_over_a_picture_meet_what_they_touch():
    assert [finding.code for finding in check_board(PAPER.as_draft())] == ["no_hub_streets"]
    layout = after(PAPER, "outline_hub", points=[(-200, 0)])
    layout = after(layout, "draw_street", name="Horní", points=[(-170, 0), (100, 0)])
    layout = after(layout, "draw_street", name="Křížná", points=[(0, -100), (0, 100)])
    layout = after(layout, "draw_street", name="Těsná", points=[(8, 80), (90, 80)])
    layout = after(layout, "draw_square", name="Plácek", points=[(105, -20), (150, -20), (150, 20), (105, 20)])
    assert layout.hub.streets == ("horni",)
    assert neighbours(layout, "horni") == {"krizna", "placek"}
    assert neighbours(layout, "tesna") == {"krizna"}
    doubled = after(layout, "rescale", "krizna", metres=400)
    assert (doubled.picture.width, doubled.street("horni").lines) == (1600, (((-340, 0), (200, 0)),))
    assert doubled.as_board().board == layout.as_board().board


def test_a_senseless_edit_is_refused_with_its_cause():
    assert refusal_of(TOWN, "split", "dlouha", points=[(299, 0)]) == "split_at_end"
    assert refusal_of(TOWN, "merge", "kratka", others=["pricna"]) == "merge_apart"
    assert refusal_of(TOWN, "join", "kratka", others=["kratka"], points=[(0, 0)]) == "same_street_twice"
    assert refusal_of(TOWN, "rename", "nowhere", name="A") == "unknown_street"
    assert refusal_of(TOWN, "rename", "kratka") == "field_missing"
    assert refusal_of(TOWN, "draw_street", name="A", points=[(1, 1)]) == "street_needs_points"
    assert refusal_of(TOWN, "draw_square", name="A", points=[(0, 0), (50, 50), (90, 90)]) == "square_needs_points"
    assert refusal_of(TOWN, "rescale", "kratka", metres=100) == "scale_is_fixed"


POINTS = st.lists(st.tuples(*[st.sampled_from([0, 0.04, 30, 100, 200, -100, 20_000])] * 2), min_size=1, max_size=5)
STEPS = st.tuples(st.sampled_from(Kind.__args__), st.integers(0, 9), st.integers(0, 9), POINTS, st.booleans())


@settings(max_examples=60, phases=[Phase.generate])
@given(st.sampled_from([TOWN, PAPER, TOWN.changed(picture=PAPER.picture)]), st.lists(STEPS, min_size=4, max_size=14))
def test_any_edits_leave_a_board_that_can_be_checked_and_drawn(layout, steps):
    for kind, one, other, points, on in steps:
        ids = [street.id for street in layout.streets] or ["none"]
        with suppress(RefusalError):
            fields = {
                "others": [ids[other % len(ids)]],
                "points": points,
                "on": on,
                "name": "Nová",
                "metres": 5 + 400 * one,
            }
            layout = after(layout, kind, ids[one % len(ids)], **fields)
    check_board(layout.as_draft())
    assert len(pieces_of(layout)) == len(layout.streets)
    known = {street.id for street in layout.streets}
    assert known >= {*layout.hub.streets, *layout.excluded, *(id for each in layout.junctions for id in each.streets)}
    if layout.is_playable:
        assert map_svg(layout.as_board()).count("data-street=") == len(layout.in_play)
