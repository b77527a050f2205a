import pytest

from app.web.render.qr import qr_svg
from tests.support.games import Match
from tests.support.servers import Server
from tests.support.shows import play_like_bots, with_options


@pytest.mark.parametrize("fights_on_projector", [False, True])
def test_the_live_part_stays_under_4_kb(server, fights_on_projector):
    match = Match(server, teams=("red", "blue", "green", "yellow"), map=None)
    play_like_bots(with_options(match, fights_on_projector=fights_on_projector), 6)
    assert len(server.http.get(f"/games/{match.id}/map?live=view", headers={"Accept-Language": "cs"}).content) < 4096


def addresses(match, **headers):
    return match.server.http.get(f"/games/{match.id}/map/addresses", headers=headers).text


def test_the_codes_follow_the_laptop_from_network_to_network(match, monkeypatch):
    assert "Phones cannot reach" in addresses(match)
    for address in ("192.168.1.20", "192.168.43.5"):
        origin = f"http://{address}:{match.server.port}"
        monkeypatch.setattr("app.web.http.addresses.phone_origins", lambda *_, origin=origin: [origin])
        shown = addresses(match)
        assert f"{address}:{match.server.port}" in shown
        assert qr_svg(f"{origin}/join") in shown
        assert not [token for token in match.tokens.values() if token in shown]


@pytest.mark.parametrize(("public_url", "is_shown"), [("https://hra.example", True), ("http://localhost:8000", False)])
def test_a_public_address_is_shown_unless_it_is_localhost(tmp_path, clock, public_url, is_shown):
    server = Server(tmp_path, clock, public_url=public_url).start()
    try:
        assert (qr_svg(f"{public_url}/join") in addresses(Match(server))) == is_shown
    finally:
        server.stop()
