from concurrent.futures import ThreadPoolExecutor

import pytest

from app.services.access import typed_codes
from app.services.access.guess_throttle import ALLOWANCE, ALLOWANCE_SECONDS, WINDOW_SECONDS, WRONG_GUESSES
from app.services.core.games import read_game
from app.services.teams.assembling import MAX_PLAYERS, MAX_TEAMS
from tests.support.guessing import guess_wrongly


def answer(server, code):
    response = server.http.post("/join", data={"token": code})
    return "joined" if response.status_code == 303 else response.json()["code"]


@pytest.fixture
def code(match):
    return read_game(match.server.backend, match.id).accesses[0].code


def test_a_right_code_works_after_the_whole_troop_has_mistyped(server, code):
    guess_wrongly(server, 5 * MAX_TEAMS * MAX_PLAYERS)
    assert [answer(server, each) for each in (code, "22222222", code)] == ["joined", "too_many_guesses", "joined"]


def test_a_guesser_gets_the_allowance_and_then_a_trickle_however_many_are_sent_at_once(server, clock, code):
    guess_wrongly(server, ALLOWANCE - 3)
    with ThreadPoolExecutor(6) as pool:
        answers = sorted(pool.map(lambda _: answer(server, "22222222"), range(8)))
    assert answers == ["codes_suspended"] * 5 + ["too_many_guesses"] * 3
    assert answer(server, code) == "codes_suspended"

    clock.advance(WINDOW_SECONDS)
    assert answer(server, code) == "joined"
    answers = [answer(server, "22222222") for _ in range(WRONG_GUESSES + 1)]
    assert answers == ["code_wrong"] * WRONG_GUESSES + ["codes_suspended"]

    clock.advance(ALLOWANCE_SECONDS - WINDOW_SECONDS)
    guess_wrongly(server, WRONG_GUESSES)
    assert answer(server, code) == "joined"


def test_an_hour_of_guessing_at_the_largest_game_wins_less_than_once_in_three_million():
    guesses = ALLOWANCE + WRONG_GUESSES * ALLOWANCE_SECONDS // WINDOW_SECONDS
    codes = MAX_TEAMS * MAX_PLAYERS + MAX_TEAMS + 2
    assert guesses * codes / len(typed_codes.ALPHABET) ** typed_codes.LENGTH < 1 / 3_000_000
