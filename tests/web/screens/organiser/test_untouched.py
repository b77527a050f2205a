"""A step changes what was edited in it and nothing else, and the pages tell what is set."""

import pytest

from app.rules.ranks import Rank
from app.services.desk.troop import people
from app.services.organising.steps import Step
from tests.support.forms import Markup
from tests.support.games import ok
from tests.support.moving import export
from tests.support.shows import as_referee

ROSTERS = [
    {"id": "red", "name": "Red", "players": ["Bobr", "Liška", "Sova"]},
    {"id": "blue", "name": "Blue", "players": ["Player 1", "Player 2", "Player 3"]},
    {"id": "green", "name": "Green", "players": ["Rys", "Vydra"]},
]


@pytest.fixture
def organiser(organise):
    """Referees have been at its teams before the start, so numbers and cards have gaps."""
    organiser = organise(rosters=ROSTERS, rules={"rounds": 5}, breaks={2: 2}, starts_at="2030-05-18T16:00")
    referee = as_referee(organiser.match)
    people.move_player(referee, "red/2", "blue", Rank.SOLDIER)
    people.retire_card(referee, "blue", "soldier")
    people.add_card(referee, "blue", Rank.LONER)
    people.remove_player(referee, "blue/1")
    return organiser


def form_of(organiser, step, language="en"):
    page = ok(organiser.http.get(f"{organiser.path}/setup/{step}", headers={"Accept-Language": language})).text
    form = next(fields for action, fields in Markup(page).forms if action.endswith(f"/setup/{step}"))
    # A browser does not send the spare teams, whose fieldsets are disabled.
    return form | {"rows": form["rows"][: len(ROSTERS)]} if step == "teams" else form


@pytest.mark.parametrize("language", ["en", "cs"])
def test_a_step_that_is_saved_as_it_stands_changes_nothing_and_logs_nothing(organiser, server, language):
    before = export(server, organiser.match.id)
    for step in Step:
        organiser.save(f"/setup/{step}", form_of(organiser, step, language))
        assert export(server, organiser.match.id) == before, step


def test_editing_one_team_leaves_the_others_their_numbers_cards_and_transfers(organiser):
    before = organiser.game
    organiser.save("/setup/players", form_of(organiser, "players", "cs") | {"players-green": "Rys\nVydra\nJežek"})
    organiser.save("/setup/decks", form_of(organiser, "decks") | {"mole-green": 2})
    after = organiser.game
    assert (after.teams[:2], after.play) == (before.teams[:2], before.play)
    assert [(each.number, each.name) for each in after.team("green").players] == [
        (1, "Rys"),
        (2, "Vydra"),
        (3, "Ježek"),
    ]


def test_a_corrected_nickname_keeps_its_number_whether_typed_or_from_a_roster(organiser):
    def reds():
        return [(each.number, each.name) for each in organiser.game.team("red").players_in(1)]

    organiser.save("/setup/players", form_of(organiser, "players") | {"players-red": "Bobr\nSovička"})
    assert reds() == [(1, "Bobr"), (3, "Sovička")]
    organiser.save(
        "/setup/players/roster",
        {
            "teams": ["Red", "Blue", "Green"],
            "players-0": ["Bobřík", "Sovička"],
            "players-1": "Káně",
            "players-2": "Rys",
        },
    )
    assert (reds(), organiser.game.play.transfers) == ([(1, "Bobřík"), (3, "Sovička")], {})


def test_the_checklist_tells_breaks_and_every_other_setting(organise):
    options = {"only_confirmed_count": True, "auto_publish": True, "fights_on_projector": True}
    page = organise(breaks={3: 2, 7: 1}, organiser_phone="777 123", report_seconds=240, **options).page()
    for told in (
        "A break of 30 min after round 3.",
        "A break of 15 min after round 7.",
        "Points for a street: 1, and 3 in the last round.",
        "Report window: 4 min.",
        "only once it is confirmed",
        "Rounds publish themselves.",
        "Everybody sees the cards",
        "Your phone number: 777 123",
    ):
        assert told in page
    assert "A break of" not in organise().page()


def test_the_way_back_to_my_game_ends_with_the_game_or_the_team(organiser):
    def offers(role):
        return ["Back to my game" in ok(phones[role].get(path)).text for path in ("/", "/join")]

    phones = {role: organiser.match.screen(role)[0] for role in ("red", "green")}
    assert offers("red") == offers("green") == [True, True]
    form = form_of(organiser, "teams")
    organiser.save("/setup/teams", form | {"rows": form["rows"][:2]})
    assert (offers("red"), offers("green")) == ([True, True], [False, False])
    organiser.save("/delete", {"confirmed": "true"})
    assert offers("red") == [False, False]
