from app.maps.board_file import demo_board
from tests.support.games import Match, ok
from tests.support.servers import ORGANISER_KEY
from tests.support.towns import crowded_town


def printed(server, town, item):
    match = Match(server, map=town.model_dump(mode="json"))
    with server.client() as organiser:
        organiser.post("/join", data={"token": ORGANISER_KEY})
        return ok(organiser.get(f"/organiser/games/{match.id}/print/{item}")).text


def test_a_town_that_screens_stretch_is_printed_true_with_its_copyright_address(server):
    for item in ("map", "poster"):
        page = printed(server, crowded_town(), item)
        assert 'class="scale-bar"' in page and "map-compass" not in page
        assert 'class="copyright"' in page and "openstreetmap.org/copyright" in page


def test_a_board_from_elsewhere_has_no_such_address(server):
    assert "openstreetmap.org" not in printed(server, demo_board(), "map")
