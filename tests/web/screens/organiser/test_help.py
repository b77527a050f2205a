"""The set-up's help and advice."""

import json
import re
from html import unescape

import pytest

from app.maps.board_file import demo_board
from app.rules.house_rules import SWITCHES
from app.services.organising.advice import advise_deck, advise_timetable
from app.services.organising.steps import Step
from app.words.setup_help import SETTINGS
from tests.support.forms import Markup
from tests.support.games import ok
from tests.support.paper import change_setup
from tests.support.themes import put_theme, renaming_everything


def take_advice(organiser, step):
    html = organiser.page(f"/setup/{step}")
    advised = json.loads(unescape(re.search("data-fields='(.*?)'", html)[1]))
    (form,) = (fields for _, fields in Markup(html).forms if "base_version" in fields)
    assert advised.keys() <= form.keys()
    organiser.save(f"/setup/{step}", form | advised)


def test_every_setting_says_what_it_changes_and_when_to_want_it(organise):
    organiser, used = organise(), set()
    pages = [ok(organiser.http.get("/organiser/new")).text, *(organiser.page(f"/setup/{step}") for step in Step)]
    for html in pages:
        helps = dict(re.findall(r'<p class="help" id="help-(\w+)">(.*?)</p>', html))
        for tag, field in Markup(html).tags:
            if tag in ("input", "select", "textarea") and field.get("type") != "hidden":
                assert field.get("aria-describedby", "").removeprefix("help-") in helps, field
        for key, text in helps.items():
            assert SETTINGS[key].changes in text and SETTINGS[key].when in text
        used |= helps.keys()
    assert used == SETTINGS.keys() >= set(SWITCHES)


@pytest.mark.parametrize(
    ("age", "timetable", "deck"),
    [
        (12, (10, 15, 5, [4, 7, 9]), "soldier kamikaze commander boulder loner hypnotist mole soldier-2"),
        (9, (8, 15, 6, [3, 6, 7]), "soldier kamikaze commander boulder loner mole soldier-2 soldier-3"),
        (6, (4, 20, 7, [2, 3]), "soldier kamikaze commander loner soldier-2 soldier-3 kamikaze-2 commander-2"),
    ],
)
def test_taking_the_advice_sets_the_game_up_for_the_age_and_leaves_nothing_to_advise(organise, age, timetable, deck):
    organiser = organise(map=None)
    players = {"teams": ["red", "blue"], "players-red": "8", "players-blue": "7", "youngest": str(age)}
    organiser.save("/setup/players", players)
    take_advice(organiser, "decks")
    take_advice(organiser, "timetable")
    game = organiser.game
    clock, rules = game.clock, game.rules
    assert (rules.rounds, clock.round_seconds / 60, clock.report_seconds / 60, sorted(rules.events)) == timetable
    assert [set(team.deck_in(1)) for team in game.teams] == [set(deck.split())] * 2
    assert advise_timetable(game).events == rules.events
    assert "which these teams lack" not in organiser.page()
    assert "The furthest fight is 520 m away" in organiser.page("/setup/timetable")


def test_larger_teams_and_longer_walks_get_longer_rounds(organise, monkeypatch):
    organiser = organise(map=None)
    organiser.save("/setup/players", {"teams": ["red", "blue"], "players-red": "20", "players-blue": "20"})
    advice = advise_timetable(organiser.game)
    assert (advice.rounds, advice.round_minutes, advice.is_board_too_large) == (7, 20, False)
    walks = {street.id: 5000 for street in demo_board().streets}
    monkeypatch.setattr("app.services.organising.advice.walks_from_hub", lambda town: walks)
    advice = advise_timetable(organiser.game)
    assert (advice.rounds, advice.round_minutes, advice.report_minutes) == (3, 60, 30)
    assert "too large for them" in organiser.page("/setup/timetable")


def test_the_deck_follows_abilities_and_not_names_and_a_guessed_distance_is_called_one(organise):
    organiser = organise()
    ok(put_theme(organiser.match, renaming_everything()))
    change_setup(organiser.match, options={"youngest": 6})
    assert set(advise_deck(organiser.game).too_hard) == {"boulder", "hypnotist", "mole", "ent"}
    assert "Trol, Saruman, Orel, Ent" in organiser.page("/setup/decks")
    assert "the distance is a guess" in organiser.page("/setup/timetable")


def test_a_wrong_age_or_an_endless_place_is_refused(organise):
    organiser = organise()
    before = organiser.game
    players = {"teams": ["red", "blue"], "players-red": "3", "players-blue": "3", "youngest": "7"}
    assert organiser.send("/setup/players", players).status_code == 422
    assert organiser.send("/setup/visibility", {"language": "cs", "meeting_place": "x" * 121}).status_code == 422
    assert organiser.game == before
    organiser.save("/setup/visibility", {"language": "cs", "meeting_place": "<b>U kašny"})
    assert "&lt;b&gt;U kašny" in organiser.page("/print/parents")
