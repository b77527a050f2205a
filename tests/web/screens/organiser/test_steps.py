import re

import pytest

from app.maps.board_file import demo_board
from app.rules.house_rules import Event, Rules
from app.rules.ranks import Rank, default_deck
from app.services.core.games import read_game
from app.services.duel.tables import read_table
from app.services.teams.decks import deck_of, rank_counts
from app.services.views.organiser import list_games
from tests.support.duels import Player
from tests.support.games import CASE_TOWN, ok
from tests.support.servers import SATURDAY


def teams(*rows):
    """Each row is "id name colour symbol", with "-" as the id of a new team."""
    fields = {"rows": list(range(len(rows)))}
    for index, row in enumerate(rows):
        fields |= {
            f"{key}-{index}": value
            for key, value in zip(("id", "name", "colour", "symbol"), row.split(" "), strict=True)
        }
    return fields


def players(red, blue):
    return {"teams": ["red", "blue"], "players-red": red, "players-blue": blue}


def decks(**red):
    usual = {f"{rank}-blue": 2 if rank == "soldier" else 1 for rank in Rank}
    return {"teams": ["red", "blue"], **usual, **{f"{rank}-red": red.get(rank, 0) for rank in Rank}}


TIMETABLE = {"time_zone": "Europe/Prague", "rounds": 10, "round_minutes": 15, "report_minutes": 5}
TIMETABLE |= {"points": 1, "last_points": 3}


def secrets(game):
    return {str(each.actor): (each.token, each.code) for each in game.accesses}


def test_every_step_changes_the_game_and_no_link_or_code(organise, clock):
    organiser = organise()
    printed = secrets(organiser.game)
    organiser.save("/setup/board", {"name": " Spring ", "board": "demo"})
    organiser.save("/setup/teams", teams("red Wolves blue moon", "blue Owls pink circle"))
    organiser.save("/setup/players", players("Bobr\r\n\r\n Liška ", "3"))
    organiser.save("/setup/decks", decks(mole=2, loner=1))
    changes = {"rounds": 3, "round_minutes": 20, "starts_at": "2030-05-18T15:00", "last_points": 5}
    organiser.save("/setup/timetable", TIMETABLE | changes | {"event-2": "long_knives", "event-4": "x", "break-1": 2})
    organiser.save("/setup/rules", {"mole_leads_squad": "true", "auto_publish": "true"})
    organiser.save("/setup/visibility", {"language": "en", "hide_scores_from": 2, "organiser_phone": "+420 777 1"})

    game = organiser.game
    assert secrets(game) == printed
    assert (game.setup.name, game.town) == ("Spring", demo_board())
    assert [(each.name, each.colour, each.symbol) for each in game.teams] == [
        ("Wolves", "blue", "moon"),
        ("Owls", "pink", "circle"),
    ]
    assert [[each.name for each in team.players] for team in game.teams] == [
        ["Bobr", "Liška"],
        ["Player 1", "Player 2", "Player 3"],
    ]
    assert game.team("red").deck_in(1) == ["loner", "mole", "mole-2"]
    assert (game.rules.events, game.rules.street_value(3)) == ({2: Event.LONG_KNIVES}, 5)
    assert (game.rules.mole_leads_squad, game.rules.cut_off_streets_score) == (True, False)
    options = game.setup.options
    assert (options.auto_publish, options.language, options.hide_scores_from) == (True, "en", 2)
    assert "The first fight is at 15:20.\nThe last is at 16:40." in organiser.page()
    clock.set(SATURDAY + 80 * 60)
    assert organiser.match.state()["next_fight_at"] == SATURDAY + 140 * 60


def test_a_new_team_can_join_and_a_removed_one_cannot(organise):
    organiser = organise()
    before = secrets(organiser.game)
    organiser.save("/setup/teams", teams("red Red red circle", "- Owls blue square"))
    after = secrets(organiser.game)
    assert organiser.match.state()["scores"] == {"red": 0, "blue-2": 0}
    assert after["captain/red"] == before["captain/red"]
    assert organiser.http.post("/join", data={"token": before["captain/blue"][1]}).status_code == 401
    assert (
        organiser.http.post("/join", data={"token": after["captain/blue-2"][1]}).headers["location"].endswith("blue-2")
    )


def test_the_usual_counts_give_the_default_deck_at_every_size():
    for size in range(1, 21):
        assert tuple(card.id for card in deck_of(rank_counts(default_deck(size)))) == default_deck(size)


def test_a_default_deck_follows_the_team_and_a_chosen_one_is_only_topped_up(organise):
    organiser = organise()
    organiser.save("/setup/decks", decks(mole=8))
    organiser.save("/setup/players", players("10", "2"))
    red, blue = (rank_counts(team.deck_in(1)) for team in organiser.game.teams)
    assert (red, blue) == ({"mole": 8, "soldier": 2}, {"soldier": 1, "kamikaze": 1})


def test_bad_answers_are_refused_with_their_cause_and_change_nothing(organise):
    organiser = organise()
    before = organiser.game
    for step, fields, words in [
        ("board", {"name": " "}, "Give the game a name"),
        ("board", {"name": "A", "board": "file"}, "Choose a board file"),
        ("board", {"name": "A", "board": "gone"}, "board"),
        ("teams", teams("red A red circle"), "2 to 8 teams, not 1"),
        ("teams", teams("red A red circle", "blue a blue square"), "Two teams are called"),
        ("teams", teams("red A red circle", "blue B red square"), "A and B have the same colour"),
        ("teams", teams("red A red circle", "blue B blue circle"), "same symbol"),
        ("teams", teams("red A red circle", "blue  blue square"), "Team 2 needs a name"),
        ("teams", teams("red A red circle", "blue B black square"), "Colour"),
        ("players", players("", "8"), "Red: a team needs 1 to 20 players"),
        ("players", players("x" * 41, "8"), "longer than 40"),
        ("players", players("Red\tBobr", "8"), "like a spreadsheet"),
        ("players", players("8", "8") | {"teams": ["red"]}, "another window"),
        ("decks", decks(soldier=7), "Players: 8, cards: 7"),
        ("decks", decks(soldier=30, mole=1), "at most 30"),
        ("decks", decks(soldier=9, mole=-1), "“Mole” must be a number from 0 to 30"),
        ("timetable", TIMETABLE | {"rounds": "²"}, "“Number of rounds” must be a number from 1 to 99"),
        ("timetable", TIMETABLE | {"round_minutes": "nan"}, "Round, in minutes"),
        ("timetable", TIMETABLE | {"report_minutes": 16}, "longer than a round"),
        ("timetable", TIMETABLE | {"starts_at": "soon"}, "a date and a time"),
        ("timetable", TIMETABLE | {"starts_at": "0001-01-01T00:00"}, "already passed"),
        ("timetable", TIMETABLE | {"time_zone": ""}, "not a time zone"),
        ("timetable", TIMETABLE | {"event-1": "rain"}, "Special round"),
        ("visibility", {"language": "cs", "hide_scores_from": 11}, "past the game’s last round"),
        ("visibility", {"language": "cs", "organiser_phone": "call me"}, "only digits"),
    ]:
        response = organiser.send(f"/setup/{step}", fields)
        assert response.status_code in (404, 409, 422) and words in response.text, (step, fields, response.text)
    assert organiser.game == before


def test_two_windows_collide_only_on_the_same_step(organise):
    organiser = organise()
    version = {"base_version": re.search(r'"base_version" value="(\d+)"', organiser.page("/setup/players"))[1]}
    organiser.save("/setup/rules", {})
    organiser.save("/setup/players", players("3", "3") | version)
    organiser.save("/setup/players", players("3", "3") | version)
    assert organiser.send("/setup/players", players("4", "4") | version).status_code == 409
    assert len(organiser.game.teams[0].players) == 3


def test_hidden_scores_keep_their_distance_from_the_end(organise):
    organiser = organise(hide_scores_from=9)
    organiser.save("/setup/timetable", TIMETABLE | {"rounds": 6})
    assert organiser.game.setup.options.hide_scores_from == 5


def test_the_set_up_is_closed_once_the_game_starts_by_itself(organise, clock):
    organiser = organise(starts_at="2030-05-18T14:15")
    clock.advance(900)
    assert organiser.send("/setup/rules", {}).status_code == 409
    assert organiser.game.rules == Rules()
    assert "The game has started" in organiser.page("/setup/rules")


def test_the_checklist_names_what_is_wrong_and_only_that(organise):
    sound = organise(organiser_phone="112", map=None, starts_at="2030-05-18T15:00").page()
    assert re.findall(r'is-warning">(.{16})', sound) == ["Phones cannot re"]
    town = CASE_TOWN | {"streets": [*CASE_TOWN["streets"], {"id": "z", "name": "Island"}]}
    rosters = [{"id": "red", "name": "Red", "players": ["A"]}, {"id": "blue", "name": "Blue", "players": list("AAB")}]
    page = organise(
        map=town, rosters=rosters, rules={"rounds": 4}, round_seconds=60, starts_at="2030-05-19T02:00"
    ).page()
    for words in (
        "out of play. (Island)",
        "uneven: from 1 to 3",
        "more than once in the team Blue: A.",
        "Pearl Harbor is about the card Kamikaze, which these teams lack: Red.",
        "Pearl Harbor is the last round",
        "under five minutes",
        "between midnight and six",
        "no emergency number",
        "Not joined yet: Red, Blue.",
    ):
        assert words in page
    assert "Long Knives is about" not in page


def test_a_double_tap_creates_one_game(organise, server):
    http = organise().http
    places = {
        http.post("/organiser/new", data={"name": "A"}, headers={"Idempotency-Key": "k"}).headers["location"]
        for _ in "12"
    }
    assert (len(places), len(list_games(server.backend, ""))) == (1, 2)


@pytest.mark.parametrize(("keep", "first"), [("true", "Bobr-red"), ("", "Player 1")])
def test_a_copy_has_the_set_up_but_not_the_play_or_the_links(organise, server, keep, first):
    organiser = organise(rules={"rounds": 6, "mole_leads_squad": True}, breaks={2: 1}, starts_at="2030-05-18T14:00")
    organiser.match.play(red={"soldier": "a"})
    ok(organiser.match.post("/end", reason="Rain"))
    place = organiser.save("/copy", {"name": "Next year", "keep_nicknames": keep}).headers["hx-redirect"]
    old, copy = organiser.game, read_game(server.backend, place.rpartition("/")[2])
    assert (copy.rules, copy.setup.breaks, copy.town) == (Rules(rounds=6, mole_leads_squad=True), {2: 1}, old.town)
    assert (copy.round, copy.state.owners, copy.clock.starts_at) == (1, {}, None)
    assert (copy.teams[0].players[0].name, copy.teams[0].cards) == (first, old.teams[0].cards)
    assert not set(secrets(old).values()) & set(secrets(copy).values())


def test_a_game_is_deleted_only_when_that_is_confirmed(organise, server):
    organiser = organise()
    assert organiser.send("/delete").status_code == 422
    assert len(list_games(server.backend, "")) == 1
    organiser.save("/delete", {"confirmed": "true"})
    assert list_games(server.backend, "") == []


def test_a_reissued_link_ends_the_old_one(organise):
    organiser = organise()
    before = secrets(organiser.game)
    organiser.save("/reissue", {"role": "captain", "seat": "red"})
    assert [actor for actor, pair in secrets(organiser.game).items() if pair != before[actor]] == ["captain/red"]
    assert organiser.match.request("GET", "", "red").status_code == 401


def test_a_duels_code_typed_on_the_front_page_leads_to_its_table(server):
    host = Player(server).open()
    code = read_table(server.backend, host.path.split("/")[3]).code
    assert server.http.post("/join", data={"token": code}).headers["location"] == host.path


def test_every_link_on_the_organisers_pages_leads_somewhere(organise):
    organiser = organise(rules={"rounds": 1})
    pages = [organiser.http.get(path).text for path in ("/", "/organiser", organiser.path)]
    ok(organiser.match.post("/start"))
    organiser.match.play(red={"soldier": "a"})
    links = set(re.findall(r'<a [^>]*href="(/(?!language)[^"#]*)', " ".join([*pages, organiser.page()])))
    assert {"/duel", "/organiser/keys", f"{organiser.path}/export", f"{organiser.path}/results.csv"} <= links
    assert [link for link in links if organiser.http.get(link).status_code >= 400] == []


def test_the_position_check_is_off_until_the_organiser_switches_it_on(organise):
    organiser = organise()
    assert not organiser.game.setup.options.position_check
    assert 'name="position_check"' in organiser.page("/setup/visibility")
    organiser.save("/setup/visibility", {"language": "cs", "position_check": "true"})
    assert organiser.game.setup.options.position_check
