"""A spoiled file is refused in words, or else it is good enough to be used."""

import json
import traceback
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from app.duel.simulation import simulate
from app.maps.board_file import read_board
from app.maps.checks import check_board
from app.maps.drawing import map_svg
from app.maps.editing.starting import from_board
from app.maps.importing import Options, import_board
from app.refusals import RefusalError
from app.services.duel.deck_file import deck_text, read_deck
from app.services.game_files.reading import read_game_file
from app.services.practice.scenarios import adjudicate_file
from app.services.rosters import read_roster
from app.services.themes.theme_file import file_of, load_stored, read_theme
from app.words.catalogue import LANGUAGES
from app.words.refusals import explain
from tests.support.commands import ROOT
from tests.support.duels import deck_document
from tests.support.games import CASE_TOWN
from tests.support.junk import EFFORT, mangled, seeded, spoiled_file
from tests.support.moving import fixture_file
from tests.support.surveys import small_town
from tests.support.themes import renaming_everything

ROSTER = [["Tým", "Hráč"], ["Červení", "Žofie"], ["Červení", "Jan"], ["Modří", "Káně"], ["Modří", "Sova"]]


def fuzz(name, tries, spoil, use):
    random, crashes, outcomes = seeded(name), {}, set()
    for _ in range(tries * EFFORT):
        raw = spoil(random)
        try:
            try:
                use(raw)
                outcomes.add("used")
            except RefusalError as refusal:
                outcomes.update(explain(refusal, language).encode() and "refused" for language in LANGUAGES)
        except Exception as crash:
            own = [
                frame
                for frame in traceback.extract_tb(crash.__traceback__)
                if frame.filename.startswith(str(ROOT / "app"))
            ]
            crashes.setdefault(
                f"{own[-1].filename}:{own[-1].lineno} {type(crash).__name__}", f"{crash!a:.200} {raw[:1500]}"
            )
    assert crashes == {}
    assert outcomes == {"used", "refused"}


def test_themes():
    def use(raw):
        variant = read_theme(raw)
        assert load_stored(json.loads(file_of(variant).encode())) == variant

    fuzz("themes", 150, lambda random: spoiled_file(renaming_everything(), random), use)


def test_boards():
    drawn = json.loads(small_town().imported().town.model_dump_json())

    def use(raw):
        town = read_board(raw)
        check_board(town)
        map_svg(town).encode()
        from_board(town)
        assert read_board(town.model_dump_json().encode()) == town

    fuzz("boards", 60, lambda random: spoiled_file(random.choice([CASE_TOWN, drawn, drawn]), random), use)


def test_map_data():
    survey = small_town()
    documents = [json.loads(each) for each in (survey.geojson(), survey.overpass(), survey.overpass(geometry=True))]

    def spoil(random):
        return (
            mangled(survey.xml(), random) if random.random() < 0.3 else spoiled_file(random.choice(documents), random)
        )

    fuzz("map data", 40, spoil, lambda raw: import_board(raw, Options("Velké náměstí")))


def test_scenarios(tmp_path):
    lines = (ROOT / "tests/rules/cases/cases.jsonl").read_text("utf-8").splitlines()
    cases = [{**json.loads(line), "map": "map.json", "expect": None} for line in lines]
    (tmp_path / "map.json").write_text(json.dumps(CASE_TOWN))

    def use(raw):
        (tmp_path / "scenario.json").write_bytes(raw)
        json.dumps(list(adjudicate_file(tmp_path / "scenario.json")), allow_nan=False, ensure_ascii=False).encode()

    fuzz("scenarios", 400, lambda random: spoiled_file(random.choice(cases), random), use)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_rosters():
    text, workbook, packed = "\r\n".join(map(";".join, ROSTER)), Workbook(), BytesIO()
    for row in ROSTER:
        workbook.active.append(row)
    workbook.save(packed)
    with ZipFile(packed) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}

    def spoil(random):
        if random.random() < 0.6:
            return mangled(random.choice([packed.getvalue(), *map(text.encode, ("utf-8", "utf-16", "cp1250"))]), random)
        victim, repacked = random.choice(list(parts)), BytesIO()
        with ZipFile(repacked, "w") as archive:
            for name, content in parts.items():
                archive.writestr(name, mangled(content, random) if name == victim else content)
        return repacked.getvalue()

    fuzz("rosters", 150, spoil, lambda raw: repr(read_roster(raw)))


def test_decks():
    deck = deck_document()
    fuzz(
        "decks", 80, lambda random: spoiled_file(deck, random), lambda raw: simulate(read_deck(deck_text(raw)), 2, 1, 0)
    )


def test_exports():
    """What becomes of those that are let in is tried in tests/store/test_damaged_files.py."""
    file = fixture_file()
    fuzz("exports", 150, lambda random: spoiled_file(file, random), lambda raw: read_game_file(raw).to_bytes())
