"""Each kind of roster that leaders have, in several of its forms."""

import csv
import io
import json
import tracemalloc
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from app.services.rosters import parse_roster, read_roster
from tests.support.rosters import refusal_of, workbook_of

INPUTS = Path(__file__).with_name("inputs")
EXPECTED = json.loads((INPUTS / "expected.json").read_text("utf-8"))
TEAMS = {"Vlci": ["Bobr", "Sysel", "Rys"], "Lišky": ["Eva", "Sova"]}
PEOPLE = [("Jan", "Novák", "Bobr", "Vlci"), ("Jan", "Dvořák", "Sysel", "Vlci"), ("Petr", "Malý", "Rys", "Vlci"), ("Eva", "Malá", "", "Lišky"), ("Anna", "Černá", "Sova", "Lišky")]  # fmt: skip


def each_child(headings, line, before="", after=""):
    lines = (line.format(first=a, last=b, nick=c, team=d, known=c or a) for a, b, c, d in PEOPLE)
    return before + "/".join([headings, *lines]) + after


# "/" ends a row, and ";" a cell.
TABLES = [
    each_child("First name;Last name;Nickname;Patrol", "{first};{last};{nick};{team}"),
    each_child("Družina;Přezdívka;Příjmení;Křestní jméno", "{team};{nick};{last};{first}"),
    each_child("Surname;Given name;Nick;Team name;Date of birth", "{last};{first};{nick};{team};2015-03-02"),
    each_child("Oddíl;Družina;Jméno;Skautská přezdívka", "5. oddíl;{team};{first};{nick}"),
    each_child("Jméno;Přezdívka (pokud má);Tým", "{first};{nick};{team}").replace("Eva;;", "Eva;nemá;"),
    each_child("Příjmení;Jméno;Přezdívka;Datum narození;Ulice;Jednotka;Otec: jméno;Jméno matky;E-mail", "{last};{first};{nick};2. 3. 2015;Dlouhá 5;{team};Karel;Jana;a@b.cz", "Seznam osob/Středisko:;Písek/Exportováno: 3. 5. 2027//", "//Počet osob: 5/Strana 1 z 1"),
    each_child("Member ID;First Name;Last Name;Preferred name;Troop;Patrol;Parent name;Member type", "17;{first};{last};{nick};1st Town;{team};Pat;Youth", "Member report/Generated on 3 May 2027//", "/Printed 3 May 2027"),
    each_child("Časová značka;Jméno dítěte;Jméno rodiče;Do kterého týmu patříš?", "3.5.2027 18:02:11;{known};Karel;{team}"),
    each_child("Timestamp;What is your name?;Your nickname;Which team are you in?", "2027-05-03 18:02;{first};{nick};{team}"),
    each_child("Barva;Dítě", "{team};{known}"),
    each_child("Tým;Hráč/Team;Player", "{team};{known}"),
    each_child("Tým;Hráč;Kapitán", "{team};{known};").replace("Bobr;", "Bobr;ano").replace("Eva;", "Eva;x"),
    "Timestamp;Email Address;Team name;Member 1;Member 2;Member 3;Member 4/3 May 2027 6:02 PM;a@b.cz;Vlci;Bobr;Sysel;Rys;/4 May 2027;c@d.cz;Lišky;Eva;Sova;;",
    "ID;Start time;Email;Name;Name of your team;Player #1;Player #2;Player #3;Comments/1;18:02;a@b.cz;Karel;Vlci;Bobr;Sysel;Rys;Thanks/2;18:03;c@d.cz;Jana;Lišky;Eva;Sova;-;",
    "Jak se jmenuje váš tým?;Jméno kapitána;Telefon na kapitána;2. člen týmu;3. člen týmu/Vlci;Bobr;777 123 456;Sysel;Rys/Lišky;Eva;777 123 457;Sova;",
    "Tým;Člen 1 – jméno;Člen 1 – přezdívka;Člen 1 – věk;Člen 2 – jméno;Člen 2 – přezdívka;Člen 3 – jméno;Člen 3 – přezdívka/Vlci;Jan;Bobr;9;Jan;Sysel;Petr;Rys/Lišky;Eva;;9;Anna;Sova;;",
    "Družstvo;První hráč;Druhý hráč;Třetí hráč/Vlci;Bobr;Sysel;Rys/Lišky;Eva;Sova;",
    "Tým;Hráč;Hráč;Hráč/Vlci;Bobr;Sysel;Rys/Lišky;Eva;Sova;",
    "Team;Players/Vlci;Bobr;Sysel;Rys/Lišky;Eva;Sova",
    "Team members;Team;Count/Bobr, Sysel and Rys;Vlci;3/Eva & Sova;Lišky;2",
    "Družina;Členové družiny/Vlci;Bobr\nSysel\nRys/Lišky;Eva\nSova",
    "Tým;Jména/Vlci;Bobr,Sysel a Rys/Lišky;Eva, Sova,/Celkem;5",
    "Tým;Hráč/Vlci;Bobr, Sysel, Rys/Lišky;Eva, Sova",
    "Vlci;Bobr, Sysel, Rys/Lišky;Eva, Sova",
    "Team;Captain;Other players/Vlci;Bobr;Sysel, Rys/Lišky;Eva;Sova",
    "Tým;Kapitán;Hráči/Vlci;Bobr;Bobr, Sysel, Rys/Lišky;Eva;Eva, Sova",
    "Družina;Rádce;Podrádce;Členové/Vlci;Bobr;Sysel;Rys/Lišky;Eva;Sova;",
    "Tým;Kapitán;Hráč/Vlci;Bobr;Sysel/Vlci;Bobr;Rys/Lišky;Eva;Sova",
    "Vlci;Bobr;Sysel;Rys/Lišky;Eva;Sova",
    "team_name;player_1;Player2;Substitute/Vlci;Bobr;Sysel;Rys/Lišky;Eva;Sova;",
    "Tým;1;2;3/Vlci;Bobr;Sysel;Rys/Lišky;Eva;Sova;",
    "Who is in your team?;TeamName;Leader/Sysel, Rys;Vlci;Bobr/Sova;Lišky;Eva",
    "Tým;Vedoucí týmu;Zástupce;Ostatní/Vlci;Bobr;Sysel;Rys/Lišky;Eva;Sova;",
    "Tým;Hráč;Poplatek/Vlci;Bobr;9 Kč/Vlci;Sysel;9 Kč/Vlci;Rys;9 Kč/Celkem za tým;;27 Kč/Lišky;Eva;9 Kč/Lišky;Sova;9 Kč/Σ;2;",
    "Vlci;Lišky;Poznámka/Jméno dítěte;Přezdívka;viz web/Bobr;Eva;x/Sysel;Sova;/Rys;;",
    "Tým;Vlci;Lišky/;Bobr;Eva/;Sysel;Sova/;Rys;",
    "Vlci:;Bobr;Sysel;Rys/Lišky:;Eva;Sova",
    "Team;Player/Vlci;Bobr/Vlci;Sysel/Vlci;Rys/Vlci Total;3/Lišky;Eva/Lišky;Sova/Lišky Total;2/Grand Total;5",
    "Hráč;Tým;Věk/Bobr;Vlci;9/Sysel;Vlci;9/Rys;Vlci;9/Mezisoučet;;3/Eva;Lišky;9/Sova;Lišky;9/Celkem: 2;Lišky;",
    "Tým;Hráč/Vlci;Bobr/Vlci;Sysel/Vlci;Rys/;3/Lišky;Eva/Lišky;Sova/Lišky;2/;5",
    "Tým;Hráč/Vlci;Bobr/;Sysel/;Rys/Celkem Vlci;3 hráči//Lišky;Eva/;Sova/Počet hráčů;2",
    "Tým;Hráč/Vlci;/;Bobr/;Sysel/;Rys/Lišky;/;Eva/;Sova",
    "Vlci;Lišky/Name;Name/Bobr;Eva/Sysel;Sova/Rys;/Total: 3;Total: 2",
    "Tábor 2027//Vlci;;Lišky;/Jméno;Věk;Jméno;Věk/Bobr;9;Eva;9/Sysel;9;Sova;8/Rys;8;;",
    "Vlci;;;Lišky;;/Č.;Jméno;Přezdívka;Č.;Jméno;Přezdívka/1;Jan;Bobr;1;Eva;/2;Jan;Sysel;2;Anna;Sova/3;Petr;Rys;3;;",
    ";Vlci;Lišky/#;Hráči;Hráči/1;Bobr;Eva/2;Sysel;Sova/3;Rys;/Celkem;3;2",
    "Vlci;Lišky/Bobr;Eva/Sysel;Sova/Rys;2 hráči/3 hráči;",
    "Tým;Vlci;Lišky/Kapitán;Bobr;Eva/Hráč 2;Sysel;Sova/Hráč 3;Rys;",
    "Vlci/Jméno;Přezdívka/Jan;Bobr/Jan;Sysel/Petr;Rys//Lišky/Jméno;Přezdívka/Eva;/Anna;Sova",
]  # fmt: skip


@pytest.mark.parametrize("file", EXPECTED)
def test_files_as_leaders_bring_them(file):
    assert list(read_roster((INPUTS / file).read_bytes()).teams.items()) == list(EXPECTED[file].items())


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table[:50])
def test_a_table_gives_the_same_however_it_is_saved(table):
    rows = [line.split(";") for line in table.split("/")]
    assert read_roster(workbook_of({"List1": rows})).teams == TEAMS
    for separator, encoding in ((";", "utf-8"), (",", "utf-8-sig"), ("\t", "utf-16")):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        assert read_roster(text.getvalue().encode(encoding)).teams == TEAMS, (separator, encoding)


@pytest.mark.parametrize(
    "text",
    [
        "Týmy na sobotu\n\nVlci - Bobr, Sysel, Rys\nLišky - Eva, Sova\n\nCelkem: 5",
        "Hra v Písku: sobota 3. 5. 2027\n1. Vlci (3): Bobr (kapitán), Sysel a Rys.\n2. Lišky (2): Eva a Sova.",
        "Místo: Písek\nVlci: Bobr, Sysel,\n  Rys\nLišky: Eva / Sova\nSraz v 9:00 u kašny",
        "Vlci (Bobr, Sysel, Rys)\nLišky (Eva, Sova)",
        "Tým: Vlci\nBobr\nSysel\nRys\nTým: Lišky\nEva\nSova",
        "Vlci: Bobr; Sysel; Rys\r\nLišky: Eva; Sova\r\n",
        "• Vlci – Bobr,Sysel,Rys\n• Lišky – Eva,Sova",
        "Vlci:\tBobr\tSysel\tRys\nLišky:\tEva\tSova",
        "Vlci:\nBobr, Sysel, Rys\nLišky:\nEva, Sova",
        "Soupiska\n\nVlci\nBobr\nSysel\nRys\nCelkem 3\n\nLišky\nEva\nSova\n\n3. května 2027",
        "| Tým | Hráči |\n|---|---|\n| Vlci | Bobr, Sysel, Rys |\n| Lišky | Eva, Sova |",
        "Vlci, Lišky\nBobr, Eva\nSysel, Sova\nRys",
    ],
)
def test_teams_as_they_are_typed(text):
    assert parse_roster(text).teams == TEAMS


@pytest.mark.parametrize(
    "sheets",
    [
        {"Vlci": "Bobr/Sysel/Rys", "Lišky": "Eva/Sova"},
        {"Vlci": "Jméno/Bobr//Sysel/Rys", "Lišky": "Jméno/Eva/Sova"},
        {"Poznámky": "Vzít buzolu/Sraz v devět", "Vlci": "Družina Vlci/Bobr/Sysel/Rys/Celkem;3", "Lišky": "Lišky/Eva/Sova"},
        {"Vlci": "First name;Surname;Nickname/Jan;Novák;Bobr/Jan;Dvořák;Sysel/Petr;Malý;Rys", "Lišky": "Nickname;Name/;Eva/Sova;Anna", "Sheet3": ""},
        {"Vlci": "Členové družiny/Bobr/Sysel/Rys", "Lišky": "Eva/Sova", "Přehled": "Tým;Kapitán/Vlci;Bobr/Lišky;Eva"},
        {"Vlci": "Jméno;Oddíl/Bobr;Pětka/Sysel;Pětka/Rys;Pětka", "Lišky": "Jméno;Oddíl/Eva;Pětka/Sova;Pětka"},
        {"List1": "Vlci/Jméno/Bobr/Sysel/Rys", "List2": "Tým: Lišky/Jméno/Eva/Sova"},
        {"A": "Tým;Hráč/Vlci;Bobr/Vlci;Sysel/Vlci;Rys", "B": "Hráč;Tým/Eva;Lišky/Sova;Lišky"},
        {"Souhrn": "Tým;Počet/Vlci;3/Lišky;2", "Vlci": "1;Bobr/2;Sysel/3;Rys", "Lišky": [["Hráč", "Narozen"], ["Eva", datetime.fromisoformat("2015-03-02")], ["Sova"]]},
    ],
)  # fmt: skip
def test_a_worksheet_for_each_team(sheets):
    assert read_roster(workbook_of(sheets)).teams == TEAMS


def test_what_is_hidden_is_not_read():
    def hide(sheet):
        sheet.row_dimensions[2].hidden = sheet.column_dimensions["B"].hidden = True
        sheet.row_dimensions[5].hidden = True
        sheet.parent["Loni"].sheet_state = "hidden"

    rows = "Tým;Tým;Hráč/Vlci;A;Marod/;A;Bobr/;B;Sysel/;B;Pryč/;B;Rys/Lišky;A;Eva/;B;Sova"
    assert read_roster(workbook_of({"Loni": "Tým;Hráč/A;Jan", "Letos": rows}, hide)).teams == TEAMS


@pytest.mark.parametrize(
    ("encoding", "players"),
    [
        *((each, ["Žofka", "Šíp", "Řízek", "Ťapka", "Anežka"]) for each in ("cp1250", "cp852", "mac-latin2", "utf-16-be")),
        *((each, ["Jürgen", "François", "José", "Chloé", "Björn"]) for each in ("cp1252", "cp850", "mac-roman")),
        ("cp1251", ["Оля", "Іван", "Марія", "Петро"]),
    ],
)  # fmt: skip
def test_older_encodings(encoding, players):
    text = "\r\n".join(["team;player", *(f"A;{player}" for player in players)])
    assert read_roster(text.encode(encoding)).teams == {"A": players}


@pytest.mark.parametrize("before", ["", "Jméno\n", "Seznam dětí, jaro 2027\n3. 5. 2027\n"])
def test_a_surname_and_a_name_are_one_child(before):
    names = ["Novák, Jan", "Novák, Petr", "Bobr", "Smith, Emma"]
    assert parse_roster(before + "\n".join(names)).names == names


@pytest.mark.parametrize(
    "text",
    [
        "Tým;Hráči\nA;Novák, Jan\nA;Malá, Eva\nB;Malý, Ota\nB;Bobr",
        "A: Novák, Jan; Malá, Eva\nB: Malý, Ota; Bobr",
        "A:\nNovák, Jan\nMalá, Eva\nB:\nMalý, Ota\nBobr",
    ],
)
def test_so_they_are_in_a_team(text):
    assert parse_roster(text).teams == {"A": ["Novák, Jan", "Malá, Eva"], "B": ["Malý, Ota", "Bobr"]}


def test_names_that_sound_like_headings_stay_names():
    text = "team,player\nTeam 1,Player 1\nTeam 1,Jan 2\nRed team,Captain Hook\nRed team,May\nRed team,Count Olaf"
    assert parse_roster(text).teams == {
        "Team 1": ["Player 1", "Jan 2"],
        "Red team": ["Captain Hook", "May", "Count Olaf"],
    }


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        ("Jméno;Chatka\nJan;Horní\nEva;Horní\nOta;Dolní\nIva;Dolní", "Row 1: Does the column “Chatka” hold the teams?"),
        ("Tým;Člen 1;Člen 2\nA;Jan;Eva\nB;Ota;Iva\nA;Jan;Ema", "Row 4: “A” is listed again"),
        ("Tým;Vedoucí;Hráči\nA;Karel;Jan, Eva\nB;Jana;Ota", "Row 1: Do those under “Vedoucí” play too?"),
        ("A: Jan Eva Ota\nB: Iva Ema", "Row 1: Is “Jan Eva Ota” one child?"),
        ("A;a;b;c;d\nB;e;f;g;h", "Row 1: Is each row a team, or each column?"),
        ("Jan\nEva\n\nOta\nIva", "Row 1: Is “Jan” a team"),
        ("Tým;Hráč\nA;Jan\nA;3. 5. 2027", "Row 3: “3. 5. 2027” stands where a name should"),
        ("team;player\nA;Žofka".encode().decode("cp1252"), "garbled"),
        ("A: Jan, Eva\nB: Ota, Iva\nEma", "Row 3: “Ema” has no team"),
        (workbook_of({"List1": "Jan/Eva", "List2": "Ota/Iva"}), "“List1” and “List2” both"),
        (workbook_of({"A": "Jan/Eva", "B": "Ota/Iva", "C": "Jan;Novák/Eva;Malá"}), "“C” does not look like a list"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "workbook",
)
def test_a_doubt_is_named(raw, words):
    assert words in refusal_of(raw)


def with_part(raw, name, change):
    packed = io.BytesIO()
    with ZipFile(io.BytesIO(raw)) as old, ZipFile(packed, "w", ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if name in part else old.read(part))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("sheets", "added", "words"),
    [
        (20, b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>', "too large"),
        (20, b'<row r="2000"><c r="CV2000"><v>1</v></c></row>', "both look like a roster"),
        (1, b"<row>" + b"<c/>" * 200_000 + b"</row>", "too large"),
        (21, b"", "more than 20 worksheets"),
    ],
    ids=["a far cell", "the last cell allowed", "many cells", "many worksheets"],
)
def test_a_small_workbook_cannot_fill_the_memory(sheets, added, words):
    raw = workbook_of({f"List{number}": "Tým;Hráč/A;Jan" for number in range(sheets)})
    raw = with_part(raw, "worksheets/", lambda xml: xml.replace(b"</sheetData>", added + b"</sheetData>"))
    tracemalloc.start()
    refusal, peak = refusal_of(raw), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (words in refusal, len(raw) < 20_000, peak < 10_000_000) == (True, True, True)
