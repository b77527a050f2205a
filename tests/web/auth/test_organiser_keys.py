import pytest

from app.services.access.key_throttle import WINDOW_SECONDS, WRONG_KEYS
from app.services.access.organisers import NewOrganiser, add_organiser
from tests.support.games import bearer
from tests.support.servers import ORGANISER_KEY

WAYS = {
    "link": lambda http, key: http.post("/join", data={"token": key}),
    "cookie": lambda http, key: http.get("/organiser", headers={"Cookie": f"organiser={key}"}),
    "header": lambda http, key: http.post("/api/v1/games", headers=bearer(key), json={}),
    "front page": lambda http, key: http.get("/", headers={"Cookie": f"organiser={key}"}),
}


def statuses(server, key):
    with server.client() as http:
        return [WAYS[way](http, key).status_code for way in ("link", "cookie", "header")]


@pytest.mark.parametrize("way", WAYS)
def test_guesses_are_braked_whichever_way_they_come(server, match, way):
    made = add_organiser(server.backend, NewOrganiser(name="Jana")).key
    for number in range(WRONG_KEYS):
        WAYS[way](server.http, f"a-wrong-key-number-{number}")
    assert statuses(server, ORGANISER_KEY) == statuses(server, "another-wrong-key-again") == [429] * 3
    assert "My games" not in WAYS["front page"](server.http, ORGANISER_KEY).text
    assert statuses(server, made) == [303, 200, 422]
    assert WAYS["link"](server.http, match.tokens["red"]).status_code == 303
    server.clock.advance(WINDOW_SECONDS)
    assert statuses(server, ORGANISER_KEY) == [303, 200, 422]


def test_a_stale_page_and_childrens_typing_are_no_guesses(server):
    for number in range(WRONG_KEYS + 1):
        WAYS["cookie"](server.http, "a-key-that-was-withdrawn")
        WAYS["link"](server.http, f"ABCD-{number:04}")
    assert statuses(server, ORGANISER_KEY) == [303, 200, 422]


def test_a_key_as_short_as_a_code_is_braked_too(server):
    server.app.state.site.organiser_key = "skaut"
    for number in range(WRONG_KEYS):
        WAYS["link"](server.http, f"heslo{number}")
    assert statuses(server, "skaut") == [429] * 3
