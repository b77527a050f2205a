"""Hidden scores and unshown cards must be in nothing that the public, or a captain, can fetch."""

import re

import pytest

from tests.support.games import NICKNAMES, Match, bearer, events, ok
from tests.support.shows import correct, with_options

# So large that no other number on a page is mistaken for them.
HEAD_START = {"red": 73_100, "blue": 54_100, "green": 91_100}


def first_event(client, path, name):
    with client.stream("GET", path) as response:
        return next(data for event, data in events(response) if event == name)


def everything_public(match):
    """The public pages and routes with their live forms, and a captain's own."""
    server, fetched = match.server, {}
    captain, own_page = match.screen("red")
    pages = [*(f"/games/{match.id}/{page}" for page in ("map", "map/addresses", "chronicle", "clock")), own_page]
    for path in ("/", match.path, *pages):
        fetched[path] = ok(captain.get(path)).text
    for path in (pages[0], own_page):
        fetched[f"{path} view"] = ok(captain.get(f"{path}?live=view")).text
        fetched[f"{path} stream"] = first_event(captain, f"{path}?live=stream", "view")
    fetched["events"] = first_event(server.http, f"{match.path}/events", "state")
    fetched["captain's state"] = server.http.get(match.path, headers=bearer(match.tokens["red"])).text
    return fetched


def told(match, *scores):
    pattern = re.compile(rf"(?<![\d.])({'|'.join(map(str, scores))})(?!\d)")
    return {where for where, text in everything_public(match).items() if pattern.search(text)}


@pytest.fixture
def hiding(server):
    match = with_options(Match(server, teams=HEAD_START, rules={"rounds": 3}), hide_scores_from=2)
    correct(match, scores=HEAD_START)
    match.play(red={"soldier": "a"}, blue={"soldier": "b"}, green={"soldier": "c"})
    return match


def test_scores_leave_every_page_stream_and_route_until_they_are_revealed(hiding):
    chronicle = f"/games/{hiding.id}/chronicle"
    assert {chronicle, "events", f"/games/{hiding.id}/map stream"} <= told(hiding, 73_101)
    hiding.play()
    assert told(hiding, 73_102, 54_102, 91_102) == set()
    assert told(hiding, 73_101) == {chronicle}
    hiding.play()
    assert told(hiding, 73_102, 54_102, 91_102, 73_105, 54_105, 91_105) == set()
    ok(hiding.post("/ceremony/steps/1"))
    assert f"/games/{hiding.id}/map stream" in told(hiding, 54_105)
    assert told(hiding, 73_102, 91_102, 73_105, 91_105) == set()
    ok(hiding.post("/ceremony/steps/2"))
    ok(hiding.post("/ceremony/steps/3"))
    assert told(hiding, 73_102) == {chronicle}
    assert "events" in told(hiding, 91_105)


@pytest.mark.parametrize("rounds", [1, 2])
def test_nothing_public_depends_on_hidden_scores_not_even_an_order(hiding, rounds):
    for _ in range(rounds):
        hiding.play()
    before = everything_public(hiding)
    correct(hiding, scores={"red": 5, "blue": 900, "green": 5})
    assert everything_public(hiding) == before


def public_pages(match):
    return "".join(match.server.http.get(f"/games/{match.id}/{page}").text for page in ("map", "chronicle"))


def test_cards_are_public_only_after_the_game(server):
    """Two games that differ only in the cards with which a street was fought for look the same."""
    pages = []
    for red, blue in (("kamikaze", "loner"), ("soldier", "mole")):
        server.clock.set(server.clock() - server.clock() % 3600)
        match = Match(server, rules={"rounds": 2})
        match.play(red={red: "a"}, blue={blue: "a"})
        pages.append(public_pages(match).replace(match.id, ""))
    assert pages[0] == pages[1]
    match.play()
    assert "Mole" in public_pages(match)
    assert not [name for name in NICKNAMES if name in public_pages(match)]


def test_a_game_that_shows_fights_shows_only_published_ones(server):
    match = with_options(Match(server), fights_on_projector=True)
    match.play(red={"kamikaze": "a"})
    match.place("red", loner="b")
    match.fight()
    pages = public_pages(match)
    assert "Kamikaze" in pages
    assert "Loner" not in pages
    assert '"fights":[]' in pages
