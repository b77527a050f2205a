from itertools import combinations

import pytest
import shapely

from app.maps.board_file import demo_board, parse_board
from app.maps.drawing.way_map import WIDTH, way_map
from app.maps.ground import spot_of
from app.maps.routes import route_to
from app.maps.walking import walks_from_hub
from tests.support.games import CASE_TOWN

# Two ways lead to "goal", and the one through "far" is longer.
FORK = {
    "name": "Fork",
    "hub": {"name": "Hub", "streets": ["near", "far"]},
    "streets": [
        {"id": "near", "name": "Near", "lines": [[[0, 0], [100, 0]]]},
        {"id": "far", "name": "Far", "lines": [[[0, 0], [0, 90], [100, 90], [100, 0]]]},
        {"id": "goal", "name": "Goal", "lines": [[[100, 0], [200, 0]]]},
        {"id": "island", "name": "Island", "lines": [[[0, -300], [0, -400]]]},
    ],
    "junctions": [{"streets": ["near", "far", "goal"], "at": [100, 0]}],
}


def test_the_way_is_the_shortest_that_is_open():
    town = parse_board(FORK)
    direct, round_about = route_to(town, "goal"), route_to(town, "goal", frozenset({"near"}))
    assert (direct.streets, round_about.streets) == (("near",), ("far",))
    assert (direct.metres, round_about.metres) == (pytest.approx(150, abs=10), pytest.approx(330, abs=10))
    assert route_to(town, "island").metres == pytest.approx(350)


def test_it_ends_at_the_fight_spot_and_is_as_long_as_the_board_check_says():
    town = demo_board()
    for street, metres in zip(town.streets, walks_from_hub(town).values(), strict=True):
        route = route_to(town, street.id)
        assert route.points[-1] == spot_of(street).coords[0]
        assert route.metres == pytest.approx(metres, rel=0.2, abs=20), street.id


@pytest.mark.parametrize("town", [demo_board(), parse_board(CASE_TOWN), parse_board(FORK)], ids=lambda town: town.name)
def test_every_map_shows_both_ends_with_their_names(town):
    for street in town.streets:
        way = way_map(town, street.id)
        assert all(0 < x < WIDTH and 0 < y < way.height for x, y in (way.start, way.spot))
        assert " ".join(name.text for name in way.names if name.kind == "goal") in street.name
        assert {"goal", "hub"} <= {name.kind for name in way.names}
        assert (way.metres is not None) == town.is_to_scale
        level = [
            shapely.box(name.x - name.width / 2, name.y - 6, name.x + name.width / 2, name.y + 6)
            for name in way.names
            if not name.angle
        ]
        assert not any(one.intersects(other) for one, other in combinations(level, 2)), street.id
