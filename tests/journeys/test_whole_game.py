"""Ten rounds through the real pages. The results below are worked out from the rules, not by the engine."""

import json
from itertools import permutations

import pytest
from playwright.sync_api import expect

from tests.support.commands import ROOT, run
from tests.support.devices import PHONE, TABLET, overflows_sideways, snap
from tests.support.games import NICKNAMES
from tests.support.organising import create_two_teams, go_to_step, link_of
from tests.support.pages import Captain, open_organiser, owners_on_map, wait_for
from tests.support.servers import SATURDAY

# a, b and c enter the hub; d hangs on a alone; f is far from them all.
# Each round: red's squads, blue's squads, then red's streets, blue's streets, and the totals.
ROUNDS = [
    # a: 5 to none. b: 7 to a hypnotised Loner. c: 1 + 2 loses to 2 + 2. f: the Mole tunnels.
    (
        "a soldier commander boulder, b kamikaze hypnotist, c loner soldier-2, f mole",
        "b loner, c soldier commander",
        "abf",
        "c",
        (3, 1),
    ),
    # a: the Boulder ties the Kamikaze, 7 to 7.
    ("d soldier, a boulder", "a kamikaze, b soldier", "adf", "bc", (6, 3)),
    # Red repeats its placement, and blue dictates to the referee.
    ("", "", "ad", "bcf", (8, 6)),
    # Pearl Harbor. b: 9 beats 7 and benches blue 4. Losing a cuts d off.
    ("b kamikaze soldier", "b boulder, a loner", "bd", "acf", (10, 9)),
    # c: 7 to 7 again. a: with the Commander hypnotised, 2 + 2 still beats a Loner in company.
    ("c kamikaze, a commander soldier soldier-2", "c boulder, a loner hypnotist", "abd", "cf", (13, 11)),
    # Red sends nothing.
    ("", "b commander soldier-2", "ad", "bcf", (15, 14)),
    # Long Knives. b: 20 beats 7 + 3 + 2. a: 20 beats 7.
    ("b loner, a boulder", "b boulder commander soldier-2, a loner", "bd", "acf", (17, 17)),
    ("f mole", "d soldier-2", "bf", "acd", (19, 20)),
    # Rolling Stones. c: the Boulder attacks with 7 against 4.
    ("c boulder", "c loner", "bcf", "ad", (22, 22)),
    # a: 7 beats 4. Each street scores 3.
    ("a kamikaze", "a soldier-2 commander, b kamikaze, f mole", "ac", "bdf", (28, 31)),
]
EVENTS = {4: "Pearl Harbor", 7: "Noc dlouhých nožů", 9: "Koncert Rolling Stones"}


def cast_streets(board):
    hub = board["hub"]["streets"]
    plain = [street["id"] for street in board["streets"] if not street.get("teleport") and street["id"] not in hub]

    def meets(street, others):
        return any(street in each["streets"] and set(others) & set(each["streets"]) for each in board["junctions"])

    a, b, c, d = next(
        (a, b, c, d) for a, b, c in permutations(hub, 3) for d in plain if meets(d, [a]) and not meets(d, [b, c])
    )
    f = next(street for street in plain if not meets(street, [a, b, c, d]))
    return dict(zip("abcdf", (a, b, c, d, f), strict=True))


def create_game(organiser, board_file):
    organiser.get_by_role("link", name="Nová hra").click()
    if board_file:
        organiser.locator("[name=board][value=file]").check()
        organiser.locator("[name=board_file]").set_input_files(board_file)
    create_two_teams(organiser, "Bitva o staré město")
    organiser.get_by_label("Červení").fill("\n".join(NICKNAMES))
    go_to_step(organiser, "checklist")
    return [link_of(organiser, key) for key in ("captain-red", "captain-blue", "referee-1", "projector")]


@pytest.mark.parametrize("town", ["demo", "pisek"])
def test_ten_rounds(town, request, server, clock, devices, tmp_path):
    board_file = None
    if town == "pisek":
        board_file, extract = tmp_path / "pisek.json", request.getfixturevalue("extracts") / "pisek.osm"
        assert run("import-map", extract, "--hub", "Velké náměstí", "-o", board_file).returncode == 0
    street = cast_streets(json.loads((board_file or ROOT / "data/city_map.json").read_text("utf-8")))
    organiser = open_organiser(devices, server, locale="cs")
    links = create_game(organiser, board_file)
    organiser.close()
    red, blue = Captain(devices.open(links[0], PHONE, locale="cs")), Captain(devices.open(links[1], PHONE))
    referee, projector = devices.open(links[2], TABLET), devices.open(links[3], locale="cs")
    projector.evaluate("window.neverReloaded = true")
    referee.get_by_role("button", name="Start the game now").tap()

    for number, (reds, blues, red_streets, blue_streets, totals) in enumerate(ROUNDS, 1):
        for page in (red.page, blue.page, referee, projector):
            wait_for(page, "planning", number)
        if number in EVENTS:
            expect(projector.locator(".strip.event")).to_contain_text(EVENTS[number])
        if number == 3:
            red.tap("#repeat")
            red.send()
            referee.locator("#team-blue a").tap()
            referee.locator('[data-player="blue/7"] [name=streets]').select_option(street["f"])
            referee.get_by_role("button", name="Save").tap()
        if number == 5:
            expect(red.page.locator("#cut-off")).not_to_contain_text("–")
            expect(projector.locator(f'.map [data-street="{street["d"]}"][data-cut-off]')).to_have_count(1)
            expect(blue.page.locator('[data-holder="blue/4"]')).to_contain_text("sits out")
            blue.choose("boulder", "soldier")
            blue.tap("#swap")
        for captain, squads in ((red, reds), (blue, blues)):
            if squads:
                for place, *cards in map(str.split, squads.split(", ")):
                    captain.place(street[place], *cards)
                captain.send()
        if number == 1:
            assert red.taps <= 20
        expect(referee.locator("#team-blue")).to_contain_text("saved")
        expect(referee.locator("#team-red")).to_contain_text("no placement" if number == 6 else "saved")
        snap(red.page, f"{town}-{number}-captain")

        clock.set(SATURDAY + number * 900)
        wait_for(projector, "reporting", number)
        if number == 1:
            red.page.get_by_role("button", name="Modří 5").tap()
            expect(referee.locator(f'[data-fight="{street["b"]}"]')).to_contain_text("hypnotised")
        if number == 5:
            referee.get_by_role("button", name="Červení 3").tap()
            expect(referee.locator(f'[data-fight="{street["a"]}"]')).to_contain_text("2 + 0 + 2 = 4")
        referee.get_by_role("button", name=f"Publish round {number}").tap()

        wait_for(projector, *(("planning", number + 1) if number < 10 else ("finished",)))
        for team, total in zip(("red", "blue"), totals, strict=True):
            expect(projector.locator(f"#score-{team} .score")).to_have_text(str(total))
        owners = {street[each]: "red" for each in red_streets} | {street[each]: "blue" for each in blue_streets}
        assert owners_on_map(projector) == owners
        if number == 7:
            blue.tap("#results-7 summary")
            expect(blue.page.locator(f'[data-fight="{street["b"]}"]')).to_contain_text("7 + 3 + 2 = 12")
            expect(blue.page.locator(f'[data-fight="{street["b"]}"]')).to_contain_text("Long Knives")
        assert not any(map(overflows_sideways, (red.page, blue.page, referee)))
        snap(projector, f"{town}-{number}-projector")

    expect(projector.locator("h1")).to_have_text("Konečné pořadí")
    expect(projector.locator(".scoreboard li")).to_contain_text(["1. Modří 31", "2. Červení 28"])
    assert projector.evaluate("window.neverReloaded")
