import math
from functools import cache
from itertools import combinations

import pytest

from app.maps.board_file import demo_board, parse_board
from app.maps.drawing import draw, draw_anew, map_scale
from app.maps.drawing.plan import make_plan
from app.maps.drawing.stretching import stretched_plan
from app.maps.geometry import polygons_of
from app.maps.ground import course_of, spot_of
from tests.support.towns import SLANT, crowded_town

stretched = cache(stretched_plan)


def test_the_town_is_turned_level_and_the_arrow_points_north():
    plan = stretched(crowded_town())
    assert plan.warp.north == pytest.approx(math.degrees(SLANT), abs=7)
    assert f'<g transform="rotate({round(plan.warp.north)})">' in draw(crowded_town()).svg
    for tile, street in zip(plan.tiles, crowded_town().streets, strict=True):
        true, drawn = (complex(spot.x, spot.y) for spot in (spot_of(street), tile.spot))
        drawn -= complex(plan.hub.centroid.x, plan.hub.centroid.y)
        turn = drawn / true
        assert math.degrees(math.atan2(turn.imag, turn.real)) == pytest.approx(plan.warp.north, abs=25)


def test_the_core_grows_and_the_outskirts_shrink():
    town = crowded_town()
    growth = {
        round(course_of(street).length): tile.lines[0].length / course_of(street).length
        for street, tile in zip(town.streets, stretched(town).tiles, strict=True)
    }
    assert growth[55] > 1.8 * growth[220]


@pytest.mark.parametrize("file", [None, "pisek.osm", "heidelberg.osm.pbf", "lviv.overpass.json", "cluj.geojson"])
def test_stretching_makes_no_new_crossing_and_parts_no_junction(real_town, file):
    town = real_town(file) if file else crowded_town()
    plan = stretched(town)
    true, drawn = ({street.id: course_of(street) for street in board.streets} for board in (town, plan.town))
    apart = [(one, other) for one, other in combinations(true, 2) if true[one].distance(true[other]) > 8]
    strangers = [(one, other) for one, other in apart if other not in town.board.neighbours[one]]
    assert not [(one, other) for one, other in strangers if drawn[one].intersects(drawn[other])]
    joints = polygons_of(plan.junctions)
    touching = [{tile.street.id for tile in plan.tiles if joint.dwithin(tile.shape, 5)} for joint in joints]
    for junction in town.junctions:
        for pair in combinations(junction.streets, 2):
            assert any(streets >= set(pair) for streets in touching), pair
    assert all(len(streets) > 1 or joint.dwithin(plan.hub, 1) for streets, joint in zip(touching, joints, strict=True))


def test_only_paper_and_a_town_that_reads_as_it_is_have_a_scale():
    assert map_scale(demo_board()) and "map-compass" not in draw(demo_board()).svg
    assert map_scale(crowded_town()) is None
    paper = draw(crowded_town(), for_paper=True)
    assert paper.scale and "map-compass" not in paper.svg


def test_a_board_is_always_drawn_alike():
    assert draw_anew(crowded_town()) == draw(crowded_town())


def two_streets(*junctions, start=25):
    streets = [
        {"id": "a", "name": "A", "lines": [[[start, 0], [300, 0]]]},
        {"id": "b", "name": "B", "lines": [[[300, 40], [300, 300]]]},
    ]
    hub = {"name": "Hub", "streets": ["a"], "area": [[-25, -25], [25, -25], [25, 25], [-25, 25]]}
    return make_plan(parse_board({"name": "Two", "hub": hub, "streets": streets, "junctions": junctions}), 166)


def test_a_hub_street_that_begins_further_off_is_linked_to_the_hub():
    plan = two_streets(start=60)
    assert plan.hub.distance(plan.tiles[0].shape) > 30
    assert max(plan.junctions.distance(shape) for shape in (plan.hub, plan.tiles[0].shape)) < 1
    assert two_streets().junctions.is_empty


@pytest.mark.parametrize("at", [[300, 20], [310, 8], [340, 20]])
def test_a_junction_reaches_each_of_its_streets(at):
    plan = two_streets({"streets": ["a", "b"], "at": at})
    assert all(plan.junctions.buffer(2).intersection(tile.shape).length > 30 for tile in plan.tiles)


def test_a_junction_of_one_street_is_not_drawn():
    assert two_streets({"streets": ["a", "a"], "at": [150, 0]}).junctions.is_empty
