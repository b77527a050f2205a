"""Screens are made for a publication before it happens, and must equal those made after it."""

import pytest

from app.services.desk.foresight import UNKNOWN_MOMENT
from app.web.live import screen
from tests.support.games import events, ok
from tests.support.servers import eventually

pytestmark = pytest.mark.database("sqlite")


@pytest.fixture
def rendered(monkeypatch):
    """Every changing part that is rendered."""
    texts, render = [], screen._Part.html_of

    def noting(part, context):
        texts.append(render(part, context))
        return texts[-1]

    monkeypatch.setattr(screen._Part, "html_of", noting)
    return texts


def of_round(number, texts):
    return [text for text in texts if f'data-round="{number}"' in text]


def amend(match):
    match.place("blue", by="referee", soldier="a", commander="a")


def penalise(match):
    ok(match.post("/corrections/points", team="red", points=-3, reason="late"))


def run_out_of_time(match):
    match.server.clock.advance(900 - 100)


@pytest.mark.parametrize(("role", "path"), [("red", "teams/red"), ("red/1", "player"), ("referee", "map")])
@pytest.mark.parametrize("meanwhile", [None, amend, penalise, run_out_of_time])
def test_what_was_made_ahead_waits_for_the_publication_and_equals_a_fresh_view(match, rendered, role, path, meanwhile):
    match.place("red", soldier="a")
    match.place("blue", soldier="b")
    match.reach_fight()
    address, cookie = f"/games/{match.id}/{path}", {"Cookie": f"pass={match.tokens[role]}"}
    with match.server.client() as http, http.stream("GET", f"{address}?live=stream", headers=cookie) as stream:
        views = (data for name, data in events(stream) if name == "view")
        assert of_round(1, [next(views)])
        (early,) = eventually(lambda: of_round(2, rendered))
        assert of_round(1, [match.server.http.get(f"{address}?live=view", headers=cookie).text])
        if meanwhile:
            meanwhile(match)
        match.server.clock.advance(1.25)
        match.publish()
        shown = next(view for view in views if of_round(2, [view]))
        made = len(of_round(2, rendered))
    fresh = match.server.http.get(f"{address}?live=view", headers=cookie).text
    assert shown.split() == fresh.split()
    is_as_foreseen = early.replace(repr(UNKNOWN_MOMENT), repr(match.server.clock())) == fresh
    assert (is_as_foreseen, made == 1) == (meanwhile is None,) * 2


def test_a_link_that_is_replaced_gets_nothing_that_was_made_for_it(match, rendered):
    match.place("red", soldier="a")
    match.reach_fight()
    cookie = {"Cookie": f"pass={match.tokens['red']}"}
    with (
        match.server.client() as http,
        http.stream("GET", f"/games/{match.id}/teams/red?live=stream", headers=cookie) as stream,
    ):
        eventually(lambda: of_round(2, rendered))
        ok(match.post("/links/reissue", role="captain", seat="red"))
        match.publish()
        names, texts = zip(*events(stream), strict=True)
    assert (names[-1], of_round(2, texts)) == ("gone", [])
