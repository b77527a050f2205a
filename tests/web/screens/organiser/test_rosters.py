import html
import json
import re
from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.refusals import RefusalError
from app.services.rosters import parse_roster, read_roster
from app.services.rosters.seating import deal
from app.words.refusals import explain
from tests.support.commands import run
from tests.support.games import ok
from tests.support.rosters import refusal_of, workbook_of

TEAMS = {"Červení": ["Žofie", "Šťěpán Novák"], "Modří": ["Ježek", "Káně", "Sova"]}
PAIRS = [[team, player] for team, players in TEAMS.items() for player in players]
COLUMNS = [list(TEAMS), ["Žofie", "Ježek"], ["Šťěpán Novák", "Káně"], ["", "Sova"]]
TABLES = {
    "rows": [["team", "player"], *PAIRS],
    "czech": [["TÝM", "Hráč"], *PAIRS],
    "further columns": [["Č.", "Jméno", "Příjmení", "Oddíl", "Tým"], *(["1", p, "X", "5. oddíl", t] for t, p in PAIRS)],
    "numbers under a like heading": [["Tým", "Hráč", "Jméno"], *([t, "7", p] for t, p in PAIRS)],
    "mixed order and case": [["tym", "jmeno"], PAIRS[0], *PAIRS[2:], ["červení", PAIRS[1][1]]],
    "two pages and a total": [["team", "player"], *PAIRS[:2], ["team", "player"], *PAIRS[2:], ["Celkem", "5"]],
    "columns": COLUMNS,
    "numbered columns": [
        ["#", *COLUMNS[0], "Poznámka"],
        *([str(n), *row, "x"] for n, row in enumerate(COLUMNS[1:], 1)),
    ],
    "columns with a gap and sums": [[a or "–", "", b] for a, b in [*COLUMNS, ["2", "3"]]],
}
TITLES = [[], [["Hráči"]], [["Bitva o město, jaro"], []], [["Tábor 2030", "Písek"]], [["Vedoucí:", "Jana"], ["", ""]]]


def as_text(rows, separator=";", end="\n"):
    return end.join(separator.join(row) for row in rows)


def as_workbook(*sheets, merge=None):
    named = {f"List{number}": rows for number, rows in enumerate(sheets, 1)}
    return workbook_of(named, merge and (lambda sheet: sheet.merge_cells(merge)))


@pytest.mark.parametrize("layout", TABLES)
def test_files_as_people_save_them_give_the_same_roster(layout):
    for title in TITLES:
        clean = title + TABLES[layout]
        untidy = title + [
            line for row in TABLES[layout] for line in ([f" {cell}\xa0" for cell in row], [""] * len(row))
        ]
        for rows in (clean, untidy):
            for separator in ",;\t":
                text = as_text(rows, separator, "\r\n")
                assert read_roster(text.encode()).teams == TEAMS, text
    assert read_roster(as_workbook(untidy)).teams == TEAMS
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1250"):
        assert read_roster(as_text(TABLES[layout]).encode(encoding)).teams == TEAMS, encoding


@pytest.mark.parametrize(
    ("text", "teams"),
    [
        ('sep=;\nteam;player\nA;"Novák; ""Bobr"""', {"A": ['Novák; "Bobr"']}),
        ("A;B\nNovák, Jan;Malá, Eva", {"A": ["Novák, Jan"], "B": ["Malá, Eva"]}),
        ("team,player\rA,Jan\rA,Jan\rB,Tým", {"A": ["Jan", "Jan"], "B": ["Tým"]}),
        ("player,team\nJan,1\nEva,2", {"1": ["Jan"], "2": ["Eva"]}),
        ("1,2\nJan,Eva", {"1": ["Jan"], "2": ["Eva"]}),
        ("Tým 1,Tým 2\nJan,Eva\nJan", {"Tým 1": ["Jan", "Jan"], "Tým 2": ["Eva"]}),
        ("Jaro\nVlci:\n- Jan\n- Eva\n\nSovy:\nOta", {"Vlci": ["Jan", "Eva"], "Sovy": ["Ota"]}),
    ],
)
def test_oddities(text, teams):
    assert parse_roster(text).teams == teams


@pytest.mark.parametrize(
    "text",
    [
        "Jan\nEva\nOta",
        "Jan\n\nEva\n\nOta",
        "Tábor\n\n1. Jan\n2. Eva\n3. Ota",
        "Tábor\nJméno;Věk\nJan;9\nEva;9\nOta;8",
        "1\tJan\n2\tEva\n3\tOta",
        "Jan, Eva, Ota",
    ],
)
def test_a_plain_list_has_no_teams(text):
    roster = parse_roster(text)
    assert (roster.teams, roster.names) == ({}, ["Jan", "Eva", "Ota"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Title\n\nteam,player\nA,Jan\n,Eva", "Row 5: “Eva” has no team"),
        ("team,player\nA,Jan\nB,", "Row 3: “B” stands as a team, but with no player"),
        ("team,player\nModří,Jan\nModri,Eva", "Row 3: Is “Modri” the same team as “Modří”?"),
        ("team,player,jméno\nA,Bobr,Jan", "Row 1: Both “player” and “jméno”"),
        ("team,who\nA,Jan", "Row 1: There is a column of teams"),
        ("A,Jan\nA,Eva\nB,Ota", "Row 1: The column “A” does not look like"),
        ("Kde,Kdo\nA,Jan\nA,Eva\nB,Ota\nB,Iva", "Row 1: The column “Kde”"),
        ("A,B\nJan,Eva,Ota", "Row 2: “Ota” has no team"),
        ("A,a\nJan,Eva", "Row 1: Two teams are called"),
        ('team,player\nA,"Jan\nB,Eva', "Row 2: A quotation mark"),
        ("team,player\nA,#REF!", "Row 2: “#REF!” is a formula’s error"),
        ("team,player\nA," + "x" * 41, "Row 2: The name"),
        (" \n;;\n", "no names"),
        ("team,player", "no names"),
        ("Jan\n" * 2001, "too large"),
        (b"\xd0\xcf\x11\xe0", "Save it as XLSX or CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "Save it as XLSX or CSV"),
        (as_workbook(COLUMNS)[:500], "Save it as XLSX or CSV"),
        (as_workbook(COLUMNS, COLUMNS), "“List1” and “List2” both"),
        (as_workbook(COLUMNS, [["team", "player"], ["", "Jan"]]), "Worksheet “List2”: Row 2:"),
    ],
    ids=lambda value: repr(value)[:30] if isinstance(value, str) else "bytes",
)
def test_what_is_ambiguous_or_broken_is_refused_with_its_row_and_cause(text, words):
    assert words in refusal_of(text)


def test_a_workbook_may_have_notes_and_merged_teams():
    rows = [["team", "player"], ["A", "Jan"], ["", "Eva"], [2, 7.0]]
    assert read_roster(as_workbook([["Bring", "a watch"], ["and", "shoes"]], rows, merge="A2:A3")).teams == {
        "A": ["Jan", "Eva"],
        "2": ["7"],
    }


def test_a_small_workbook_that_would_swell_is_refused():
    raw = BytesIO(as_workbook(COLUMNS))
    with ZipFile(raw, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/more.xml", b" " * 6_000_000)
    assert "too large" in refusal_of(raw.getvalue())


@given(
    st.lists(
        st.sampled_from(["team", "player", "Jan", "a b", "A:", ":", "7", "Total", "2030", "-", *',,;\t\n\n\n"\0 '])
    )
)
def test_any_text_is_read_or_refused(pieces):
    try:
        roster = parse_roster("".join(pieces))
    except RefusalError as refusal:
        assert explain(refusal)
    else:
        assert bool(roster.teams) != bool(roster.names)
        assert all(team and players and all(players) for team, players in roster.teams.items())


def test_dealing_is_even_and_loses_nobody():
    dealt = deal(list("abcdefgh"), ["A", "B", "C"], Random(1))
    assert [len(each) for each in dealt.values()] == [3, 3, 2]
    assert sorted(name for each in dealt.values() for name in each) == list("abcdefgh")


def test_check_roster(tmp_path):
    file = tmp_path / "roster.csv"
    file.write_bytes(as_text(TABLES["czech"]).encode("cp1250"))
    listed = [{"name": name, "players": players} for name, players in TEAMS.items()]
    assert json.loads(run("check-roster", file).stdout) == {"teams": listed}
    file.write_text("Jan\nEva\nOta")
    refused = run("check-roster", file)
    assert (refused.returncode, "--teams" in refused.stderr) == (1, True)
    dealt = json.loads(run("check-roster", file, "--teams", 2).stdout)["teams"]
    assert [(team["name"], len(team["players"])) for team in dealt] == [("Red", 2), ("Blue", 1)]


def test_a_preview_stores_nothing_and_its_teams_keep_their_codes(organise):
    organiser = organise(teams=("red", "blue", "green", "yellow"))
    before = organiser.game
    file = as_workbook([["Vlci <b>", "Modří", "yellow", "Růžoví"], ["Jan", "Eva", "Ota", "Iva"]])
    preview = ok(organiser.send("/setup/players/preview", files={"file": ("teams.xlsx", file)})).text
    assert organiser.game == before
    assert "would stop working: Green." in preview and "<b>" not in preview
    fields = {}
    for name, value in re.findall(r'name="([\w-]+)" value="([^"]*)"', preview):
        fields.setdefault(name, []).append(html.unescape(value))
    organiser.save("/setup/players/roster", fields)
    after = organiser.game
    assert [(team.id, team.name, team.colour, team.players[0].name) for team in after.teams] == [
        ("red", "Vlci <b>", "red", "Jan"),
        ("blue", "Modří", "blue", "Eva"),
        ("yellow", "yellow", "yellow", "Ota"),
        ("pink", "Růžoví", "pink", "Iva"),
    ]
    assert [each.actor.seat for each in before.accesses if each not in after.accesses] == ["green"]
