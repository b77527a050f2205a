import pytest

from app.services.core.games import read_game
from app.settings import Settings
from app.web.http import addresses
from app.web.screens.public.demo import open_demo
from tests.support.servers import eventually


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("cs-CZ,cs;q=0.9,en;q=0.8", "cs"),
        ("de,en;q=0.5,cs;q=0.7", "cs"),
        ("sk", "cs"),
        ("en-GB,cs;q=0.9", "en"),
        ("de;q=x,cs;q=", "cs"),
        ("", "en"),
    ],
)
def test_the_browser_chooses_the_language(server, header, language):
    assert f'<html lang="{language}"' in server.http.get("/", headers={"Accept-Language": header}).text


@pytest.mark.parametrize(
    ("back", "location"),
    [("/join", "/join"), ("//other.example", "/"), ("/\\other.example", "/"), ("https://other.example", "/")],
)
def test_the_language_can_be_switched_and_the_switch_leads_only_here(server, back, location):
    assert server.http.get("/language/cs", params={"back": back}).headers["location"] == location
    assert '<html lang="cs"' in server.http.get("/", headers={"Accept-Language": "en"}).text


def test_a_wrong_link_gets_a_page_that_says_so(server):
    response = server.http.post("/join", data={"token": "ř" * 30}, headers={"Accept": "text/html"})
    assert (response.status_code, "This link is not valid here" in response.text) == (401, True)


def test_the_projector_holds_no_nickname_card_or_token(server, match):
    match.play(red={"kamikaze": "a"}, blue={"loner": "a"})
    match.place("red", mole="f")
    match.fight()
    page = server.http.get(f"/games/{match.id}/map").text
    assert not [secret for secret in ("Liška", "Kamikaze", "Mole", "red/7", *match.tokens.values()) if secret in page]


def test_the_desk_sees_who_has_saved_but_not_what(match):
    match.place("red", mole="f")
    desk, path = match.screen("referee")
    assert "saved 14:00:00" in desk.get(path).text
    assert 'value="f" selected' not in desk.get(f"{path}/teams/red").text
    match.fight()
    assert 'value="f" selected' in desk.get(f"{path}/teams/red").text


@pytest.mark.parametrize(
    ("settings", "origins"),
    [
        ({}, ["http://192.168.1.5:80"]),
        ({"host": "127.0.0.1"}, []),
        ({"host": "127.0.0.1", "public_url": "https://hra.example/"}, ["https://hra.example"]),
    ],
)
def test_the_address_for_phones_is_never_loopback(monkeypatch, settings, origins):
    monkeypatch.setattr(addresses, "local_addresses", lambda: ["192.168.1.5"])
    assert addresses.phone_origins(Settings(**settings), 80) == origins


def test_the_demo_plays_itself_to_the_end(server, clock):
    site = server.app.state.site
    open_demo(site, "cs", "Europe/Prague")

    def step():
        game = read_game(server.backend, site.demo_game_id)
        clock.set(max(clock(), game.due_at or 0))
        assert not game.last or (game.last.result.ignored == () and len(game.last.placements) > 20)
        return game.is_finished and game

    finished = eventually(step, seconds=90)
    assert min(finished.state.scores.values()) > 20
    server.http.post("/demo/again")
    assert site.demo_game_id != finished.id
