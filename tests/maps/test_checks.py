import json
from random import Random
from xml.etree import ElementTree

import pytest

from app.maps.balance import Trial, bot_game, simulate
from app.maps.board_file import demo_board, parse_board
from app.maps.checks import check_board
from app.maps.walking import walks_from_hub
from tests.support.commands import run
from tests.support.surveys import REAL_HUBS


def plain(streets, hub, *junctions, teleports="", names=None):
    listed = [{"id": id, "name": (names or {}).get(id, id.upper()), "teleport": id in teleports} for id in streets]
    joined = [{"streets": list(junction)} for junction in junctions]
    return {"name": "Town", "hub": {"name": "Rynek", "streets": list(hub)}, "streets": listed, "junctions": joined}


def found(board, teams=2, **settings):
    town = parse_board(board) if isinstance(board, dict) else board
    return {finding.code: finding.streets for finding in check_board(town, teams, **settings)}


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        (plain("abc", "ab", "bc"), {}),
        (plain("abcd", "ab", "cd"), {"unreachable": ("c", "d")}),
        (plain("abc", "ab", teleports="ac"), {}),
        (plain("abcd", "ab", teleports="cd"), {"unreachable": ("c", "d")}),
        (plain("ab", "ab", teleports="a"), {"lone_teleport": ("a",)}),
        (plain("ab", "aa", "ab"), {"few_hub_streets": ("a",)}),
        (plain("ab", "ab", names={"a": "Nám. Míru", "b": "náměstí MÍRU"}), {"duplicate_name": ("a", "b")}),
        (plain("ab", "ab", names={"b": "Rynek"}), {"duplicate_name": ("b",)}),
    ],
)
def test_each_fault_is_found_with_its_streets(board, expected):
    assert found(board) == expected


def test_the_demo_town_passes():
    assert found(demo_board(), teams=4) == {}


def test_a_fight_spot_is_measured_along_the_streets(survey):
    """Zpětná's middle is 224 m from the hub as the crow flies."""
    town = survey.way("Zpětná", (200, 200), (0, 200)).imported().town
    expected = {"kratka": 91, "dlouha": 166, "pricna": 300, "zpetna": 500}
    assert walks_from_hub(town) == pytest.approx(expected, abs=2)
    assert found(town, report_seconds=210) == {}
    assert found(town, report_seconds=100) == {"far_spots": ("zpetna", "pricna")}
    assert found(town.model_copy(update={"schematic": True}), report_seconds=100) == {}


def test_a_street_through_the_hub_is_entered_from_either_side(survey):
    town = survey.way("Dlouhá", (30, 0), (-30, 0), (-300, 0)).way("Zadní", (-300, 0), (-300, 100)).imported().town
    assert walks_from_hub(town)["zadni"] == pytest.approx(350, abs=4)


def test_check_map_fails_on_faults_and_only_warns_of_the_rest(tmp_path):
    board = tmp_path / "board.json"
    board.write_text(json.dumps(plain("abc", "ab")))
    faulty = run("check-map", board)
    assert (faulty.returncode, "unreachable" in faulty.stdout, "  C (c)" in faulty.stdout) == (1, True, True)
    board.write_text(json.dumps(plain("abc", "ab", "bc")))
    warned = run("check-map", board, "--json")
    assert (warned.returncode, [each["code"] for each in json.loads(warned.stdout)["findings"]]) == (
        0,
        ["few_hub_streets"],
    )
    assert run("check-map", board, "--strict").returncode == 1


def balance_of(board, **trial):
    *progress, balance = simulate(parse_board(board) if isinstance(board, dict) else board, Trial(**trial))
    assert progress == list(range(1, trial["games"] + 1))
    return balance


def test_the_only_way_to_a_district_is_a_choke_point_and_an_island_is_never_taken():
    # Without a Mole, nobody can get to z.
    board = plain("abcdefgz", "abc", "ad", "de", "ef", "fg")
    balance = balance_of(board, games=20, teams=3, players=5)
    assert [street.id for street in balance.never_taken] == ["z"]
    assert balance.choke_points[0].id == "a"
    assert {street.id for street in balance.streets if street.chokes} <= set("adef")
    assert {street.id for street in balance.streets if street.cut_off} <= set("defg")
    assert 0 < balance.land_cut_off < 1
    assert 0 < balance.rounds_with_cut_off < 1
    assert balance.metres_a_game is None
    assert balance == balance_of(board, games=20, teams=3, players=5)


def test_players_run_there_and_back_in_every_round(blank):
    town = blank.way("Velké náměstí", (-10, 0), (10, 0)).way("Dlouhá", (10, 0), (190, 0)).imported().town
    balance = balance_of(town, games=2, teams=2, players=1)
    assert balance.metres_a_game == balance.most_metres_a_game == pytest.approx(10 * 2 * 100, abs=30)


def test_simulate_reports_and_draws_a_heat_map(tmp_path):
    done = run("simulate", "data/city_map.json", "--games", 2, "--heat-map", tmp_path / "heat.svg")
    assert "Played 2 of 2" in done.stderr
    assert all(words in done.stdout for words in ("█████", "Never taken", "Choke points", "Cut off", "Running"))
    levels = [band.get("data-heat") for band in ElementTree.parse(tmp_path / "heat.svg").findall("*[@data-street]")]
    assert (len(levels), min(levels), max(levels)) == (39, "0", "5")


@pytest.mark.parametrize("file", REAL_HUBS)
def test_a_bot_game_finishes_on_each_real_town(real_town, file):
    town = real_town(file)
    assert not [finding for finding in check_board(town) if finding.is_fault]
    results = list(bot_game(town.board, Trial(), Random(1)))
    assert [result.round for result in results] == list(range(1, 11))
    assert not any(result.ignored for result in results)
    assert len(results[-1].after.owners) > len(town.streets) / 2
