import pytest

from app.services.core.games import read_game
from app.services.views.organiser import list_games
from tests.support.games import CASE_TOWN, Match, bearer, new_game
from tests.support.servers import ORGANISER_KEY, SATURDAY


def team(id, players=("A",), name=None):
    return {"id": id, "name": name or id, "players": list(players)}


def test_only_the_organiser_creates_games(server, match):
    for headers in ({}, bearer("wrong"), bearer(match.tokens["referee"])):
        assert server.http.post("/api/v1/games", json=new_game(), headers=headers).status_code == 401


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"teams": [team("a")]}, "minimum is 2"),
        ({"teams": [team(f"t{n}") for n in range(9)]}, "maximum is 8"),
        ({"teams": [team("a"), team("b", [])]}, "teams[1].players"),
        ({"teams": [team("a"), team("b", "x" * 21)]}, "maximum is 20"),
        ({"teams": [team("a"), team("a", name="B")]}, "Two teams"),
        ({"teams": [team("a"), team("b/c")]}, "teams[1].id"),
        ({"name": " \n"}, "must not be empty"),
        ({"map": CASE_TOWN | {"hub": {"name": "H", "streets": ["q"]}}}, "The board: The hub lists “q”"),
        ({"rules": {"rounds": 0}}, "rules.rounds"),
        ({"report_seconds": 901}, "longer than a round"),
        ({"time_zone": "../Prague"}, "not a time zone"),
        ({"starts_at": "2030-05-18T13:00"}, "already passed"),
        ({"hide_scores_from": 11}, "past the game’s last round"),
        ({"breaks": {"10": 1}}, "no break after round 10"),
        ({"teams": [team("a") | {"colour": "red"}, team("b") | {"colour": "red"}]}, "same colour"),
        ({"teams": [team("a"), team("b", "xy") | {"deck": {"mole": 1}}]}, "every player needs a card"),
        ({"starts_at": "9999-12-31T23:59"}, "years away"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_game_is_refused_with_its_cause(server, change, words):
    response = server.http.post("/api/v1/games", json=new_game() | change, headers=bearer(ORGANISER_KEY))
    assert response.status_code == 422
    assert words in response.json()["detail"]
    assert list_games(server.backend, "") == []


def test_a_game_with_a_start_time_starts_by_itself_in_its_own_time_zone(server, clock):
    match = Match(server, start=False, starts_at="2030-05-18T18:00", time_zone="Asia/Kathmandu")
    assert match.put("red", []).json()["code"] == "not_started"
    clock.advance(15 * 60)
    assert (match.state()["phase"], match.state()["fight_at"]) == ("planning", SATURDAY + 30 * 60)
    assert "Fight at 18:15" in server.http.get(f"/games/{match.id}/map").text


def test_a_team_gets_the_look_and_deck_that_it_asks_for_and_the_others_what_is_left(server):
    chosen = team("wolves") | {"colour": "red", "symbol": "square", "deck": {"mole": 2}}
    game = read_game(server.backend, Match(server, rosters=[team("red"), team("blue"), chosen], language="en").id)
    looks = [(each.colour, each.symbol) for each in game.teams]
    assert looks == [("green", "triangle"), ("blue", "circle"), ("red", "square")]
    assert (game.team("wolves").deck_in(1), game.setup.options.language) == (["mole", "mole-2"], "en")


def test_games_and_their_tokens_are_separate(server, match):
    other = Match(server, map=None)
    match.play(red={"soldier": "a"})
    assert (other.state()["published"], other.state()["owners"]) == (0, {})
    other.tokens = match.tokens
    assert other.put("red", []).status_code == other.in_round("fight").status_code == 401


def test_a_resent_request_makes_one_game(server):
    headers = bearer(ORGANISER_KEY) | {"Idempotency-Key": "tap"}
    first, second = (server.http.post("/api/v1/games", json=new_game(), headers=headers).json() for _ in range(2))
    assert (first, len(list_games(server.backend, ""))) == (second, 1)
