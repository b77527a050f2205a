from base64 import b64encode

import pytest

from app.services.core.games import read_game
from app.services.game_files.reading import read_game_file
from app.services.organising.rehearsal import rehearse
from app.services.themes.shipped import shipped_themes
from app.services.themes.theme_file import document_of
from tests.support.games import CASE_TOWN, Match, bearer, new_game, ok
from tests.support.moving import another_server, export, match_of, organiser_client, send
from tests.support.paper import call_on
from tests.support.servers import ORGANISER_KEY, eventually
from tests.support.themes import get_theme, picture, place, play, put_theme, renaming_everything, theme

ENT = {"name": "Ent", "attack": 3, "defence": 6, "abilities": ["hypnotises"]}
SIEGE = {"name": "Siege", "text": "Hold the walls!", "effects": [{"effect": "bonus", "defence": 3}]}


def create(server, **request):
    return server.http.post("/api/v1/games", json=new_game() | request, headers=bearer(ORGANISER_KEY))


def changed(match, part, key, **values):
    document = get_theme(match)
    document[part][key] |= values
    return document


def logged(match):
    entries = ok(match.request("GET", "/log", "referee")).json()
    return [(each["action"], each.get("round")) for each in entries if each["action"].endswith("_changed")]


@pytest.fixture
def themed(server):
    match = Match(server, start=False)
    ok(put_theme(match, renaming_everything()))
    ok(match.post("/start"))
    return match


def test_a_game_is_created_and_played_with_its_own_rank_special_round_and_street_value(server):
    town = CASE_TOWN | {
        "streets": [each | {"value": 3} if each["id"] == "a" else each for each in CASE_TOWN["streets"]]
    }
    rules = {"ranks": {"ent": ENT}, "specials": {"siege": SIEGE}, "events": {"2": "siege"}, "deck": ["ent", "soldier"]}
    match = Match(server, map=town, rules=rules)
    assert match.play(red={"soldier": "a"})["scores"] == {"red": 3, "blue": 0}
    assert match.state()["event"] == "siege"
    match.place("red", soldier="a")
    place(match, "blue", ent="a", soldier="a")
    match.fight()
    assert match.state("blue")["pick_choices"] == {"blue/1": ["red/1"]}
    assert ok(match.publish()).json()["owners"] == {"a": "red"}
    described = ok(match.request("GET", "/rules", None)).json()
    assert described["specials"]["siege"]["rule"] == "Every defending squad gets +3."
    assert (described["ranks"]["ent"]["name"], described["street_values"]) == ("Ent", {"a": 3})
    assert ok(match.post("/end", reason="Rain")).json()["scores"] == {"red": 12, "blue": 0}


@pytest.mark.parametrize(
    ("rules", "field"),
    [
        ({"events": {"2": "siege"}}, "rules.events.2"),
        ({"ranks": {"ent": ENT | {"abilities": ["x"]}}}, "rules.ranks.ent.abilities"),
    ],
)
def test_unknown_names_in_the_rules_are_refused_by_field(server, rules, field):
    answer = create(server, rules=rules)
    assert (answer.status_code, f"“{field}”" in answer.json()["detail"]) == (422, True)


def test_a_teams_deck_and_the_desk_know_the_games_ranks_and_no_others(server, themed):
    teams = [team | {"deck": {"ent": 8}} for team in new_game()["teams"]]
    assert create(server, teams=teams, rules={"ranks": {"ent": ENT}}).status_code == 201
    assert "“teams[0].deck.ent”" in create(server, teams=teams).json()["detail"]
    ok(themed.post("/cards/add", team="red", rank="ent"))
    place(themed, "red", ent_2="a")
    assert themed.post("/cards/add", team="red", rank="elf").status_code == 422
    assert themed.request("PUT", "/length", "referee", {"rounds": 9, "events": {"5": "feast"}}).status_code == 422


def test_a_theme_names_the_teams_deals_the_cards_and_values_the_streets_and_the_next_one_undoes_that(server):
    match = Match(server, start=False, language="en")
    ok(put_theme(match, renaming_everything()))
    game = read_game(server.backend, match.id)
    assert ([team.name for team in game.teams], game.rules.street_values) == (["Gondor", "Rohan"], {"a": 3})
    assert game.teams[0].deck_in(1)[-1] == "ent"
    ok(put_theme(match, theme()))
    game = read_game(server.backend, match.id)
    assert ([team.name for team in game.teams], game.rules.street_values) == (["Red", "Blue"], {})
    assert (game.teams[0].deck_in(1)[-1], game.setup.theme.pictures) == ("soldier-2", {})


def test_after_the_start_words_change_at_once_and_values_from_the_next_round(themed):
    document = changed(themed, "ranks", "soldier", name="Elf", attack=9) | {"streets": {"A": 5}}
    now = ok(put_theme(themed, document)).json()
    assert (now["ranks"]["soldier"]["name"], now["ranks"]["soldier"]["attack"], now["street_values"]) == (
        "Elf",
        2,
        {"a": 3},
    )
    ok(put_theme(themed, changed(themed, "ranks", "soldier", attack=8)))
    ok(put_theme(themed, changed(themed, "ranks", "mole", name="Eagle")))
    assert logged(themed) == [
        ("theme_changed", None),
        ("values_changed", 2),
        ("values_changed", 2),
        ("theme_changed", None),
    ]
    first = themed.play(red={"soldier": "a"}, blue={"loner": "a"})
    assert (first["owners"], first["scores"]["blue"]) == ({"a": "blue"}, 3)
    ok(themed.request("POST", "/rounds/1/reopen", "referee", {"reason": "A look"}))
    assert ok(themed.publish()).json()["scores"] == first["scores"]
    second = themed.play(red={"soldier": "a"}, blue={"loner": "a"})
    assert (second["owners"], second["scores"]) == ({"a": "red"}, {"red": 5, "blue": 3})


def test_after_the_start_what_has_been_played_cannot_be_taken_away(themed):
    before = get_theme(themed)
    without_ent = before | {"ranks": before["ranks"] | {"ent": None}, "deck": ["soldier"]}
    for document, code in (
        (without_ent, "rank_removed_after_start"),
        (before | {"events": {"2": "siege"}}, "round_has_begun"),
        (before | {"rounds": 5}, "rounds_after_start"),
    ):
        assert put_theme(themed, document).json()["code"] == code
    assert get_theme(themed) == before
    themed.play(red={"soldier": "a"})
    ok(themed.post("/end", reason="Rain"))
    assert put_theme(themed, changed(themed, "ranks", "ent", attack=1)).json()["code"] == "values_too_late"
    ok(put_theme(themed, changed(themed, "ranks", "ent", name="Treebeard")))
    assert themed.state()["scores"] == {"red": 9, "blue": 0}


def test_an_ability_that_is_taken_away_leaves_nothing_behind(themed):
    ok(put_theme(themed, changed(themed, "ranks", "ent", abilities=[])))
    play(themed, "red", ent="a")
    assert read_game(themed.server.backend, themed.id).state.boulders == {"red/ent": "a"}
    themed.play(red={"soldier": "d"})
    assert read_game(themed.server.backend, themed.id).state.boulders == {}
    place(themed, "red", ent="f")


def test_a_theme_travels_in_the_games_file_and_its_copy(themed, tmp_path, clock):
    play(themed, "red", ent="a")
    ok(put_theme(themed, changed(themed, "ranks", "ent", attack=9)))
    file, own = export(themed.server, themed.id), get_theme(themed)
    with another_server(tmp_path / "other", clock) as other:
        ok(send(other, file))
        moved = match_of(other, file)
        assert get_theme(moved) == own
        assert play(moved, "red", ent="d")["scores"]["red"] == 7
        address = ok(moved.request("GET", "/rules", None)).json()["specials"]["siege"]["picture"]
        assert ok(other.http.get(address)).headers["content-type"] == "image/webp"
    copied = organiser_client(themed.server).post(f"/organiser/games/{themed.id}/copy", data={"name": "Next year"})
    copy = read_game(themed.server.backend, copied.headers["location"].split("/")[3])
    assert (copy.rules.ranks["ent"].attack, copy.rules.former, copy.rules.street_values) == (9, (), {"a": 3})


def test_bots_rehearse_with_the_themes_ranks_and_the_reset_keeps_it(server):
    match, http = Match(server, start=False), organiser_client(server)
    ok(put_theme(match, document_of(shipped_themes("en")["forest"])))
    own = get_theme(match)
    rehearse(call_on(match), [], 60, auto_publish=False)
    assert put_theme(match, theme()).json()["code"] == "rehearsing"
    eventually(lambda: read_game(server.backend, match.id).sheet("blue").is_saved)
    played = {line.rank for line in read_game(server.backend, match.id).sheet("blue").placements}
    assert played == {"hare", "hedgehog", "sparrow"}
    match.play()
    http.post(f"/organiser/games/{match.id}/reset", data={"run": 0})
    assert (match.state()["published"], get_theme(match)) == (0, own)


def test_a_backup_holds_the_theme_with_its_pictures(themed):
    play(themed, "red", ent="a")
    backups = eventually(lambda: list(themed.server.settings.backup_dir.rglob("round-01*.json")))
    setup = read_game_file(backups[0].read_bytes()).setup
    assert (setup.theme.pictures, setup.rules.ranks["ent"].name) == (get_theme(themed)["pictures"], "Ent")


def test_a_games_file_with_a_foreign_picture_or_impossible_rules_is_refused(themed):
    for field, spoil in (
        (
            "setup.theme",
            lambda setup: setup["theme"]["pictures"].update({setup["theme"]["picture"]: b64encode(picture()).decode()}),
        ),
        ("setup.theme", lambda setup: setup["theme"].update(picture="lost")),
        ("setup.rules", lambda setup: setup["rules"]["ranks"]["ent"].update(abilities=["flies"])),
    ):
        file = export(themed.server, themed.id)
        spoil(file["setup"])
        assert f"“{field}”" in send(themed.server, file, replace=True).json()["detail"]
