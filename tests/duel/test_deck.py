import json
import sys

import pytest

from app.cli import main
from app.duel.cards import Effect, Mission, Name, Target
from app.duel.mission_check import can_change_an_outcome
from app.refusals import RefusalError
from app.services.duel.deck_file import deck_text, read_deck, shipped_deck_text
from app.words.duel import DuelWords
from app.words.refusals import explain
from tests.support.duels import DECK, deck_document

GONE = object()
BUOY = ("factions", 1, "sets", 0, 2)
IN_BUOY = "Faction B: Set 1, robot 3 (Buoy / Bójka):"


def changed(path, value):
    document = node = deck_document()
    for step in path[:-1]:
        node = node[step]
    if value is GONE:
        del node[path[-1]]
    else:
        node[path[-1]] = value
    return json.dumps(document)


@pytest.mark.parametrize(
    ("path", "value", "card", "field"),
    [
        ((*BUOY, "low"), GONE, IN_BUOY, "low"),
        ((*BUOY, "low"), "three", IN_BUOY, "low"),
        ((*BUOY, "low"), True, IN_BUOY, "low"),
        ((*BUOY, "low"), 2.5, IN_BUOY, "low"),
        ((*BUOY, "low"), -1, IN_BUOY, "low"),
        ((*BUOY, "high"), 2, IN_BUOY, "“high” (2) is less than “low” (3)"),
        ((*BUOY, "high"), 100, IN_BUOY, "high"),
        ((*BUOY, "hihg"), 9, IN_BUOY, "hihg"),
        ((*BUOY, "colours"), [], IN_BUOY, "colours"),
        ((*BUOY, "colours"), ["red"], IN_BUOY, "colours"),
        ((*BUOY, "colours"), ["blue", "Blue"], IN_BUOY, "“colours” names a colour twice"),
        ((*BUOY, "name"), " ", "Set 1, robot 3 (?):", "name"),
        (BUOY, 7, "Set 1, robot 3 (?):", "curly brackets"),
        (BUOY, GONE, "Faction B:", "set 1 must be 13, not 12"),
        (("factions", 0, "emblem"), "<script>", "Faction A:", "emblem"),
        (("territories", 2, 1, "needs"), [], "Territory 3, face 2 (Smog Valley", "needs"),
        (("territories", 2, 1), GONE, "Territory 3", "two faces"),
        (("missions", 0, "effect"), "teleport", "Mission 1 (Fresh from the fire", "effect"),
        (("missions", 0, "amount"), GONE, "Mission 1 (", "amount"),
        (("missions", 0, "for"), "everyone", "Mission 1 (", "could never change who wins"),
        (("missions", 12, "amount"), 2, "Mission 13 (Single combat", "“amount” has no meaning"),
        (("missions", 19), GONE, "missions", "20, not 19"),
        (("format",), 2, "format 2", "only 1"),
    ],
)
def test_a_faulty_deck_is_refused_with_the_card_and_the_field(path, value, card, field):
    with pytest.raises(RefusalError) as caught:
        read_deck(changed(path, value))
    message = explain(caught.value)
    assert card in message and field in message
    assert explain(caught.value, "cs") != message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_deck_reads_the_same_however_an_editor_saved_it(encoding):
    typed = shipped_deck_text().replace("\n", "\r\n").replace('"purple"', '" Purple"').replace(": 9,", ': "9",')
    assert read_deck(deck_text(typed.encode(encoding))) == DECK


def test_one_name_serves_both_languages():
    assert read_deck(changed((*BUOY, "name"), "Max")).factions[1].sets[0][2].name == Name("Max", "Max")


def test_every_shipped_mission_can_change_an_outcome_and_is_worded_in_both_languages():
    assert all(can_change_an_outcome(each, DECK) for each in DECK.missions)
    assert not can_change_an_outcome(Mission(DECK.name, Effect.BONUS, Target.EVERYONE, 3), DECK)
    assert {each.effect for each in DECK.missions} == set(Effect)
    texts = {DuelWords(language, DECK.factions).mission(each) for language in ("en", "cs") for each in DECK.missions}
    assert len(texts) == 40
    assert {"Beacon: +1 to the total.", "Kovárna: +2 k součtu."} <= texts


@pytest.fixture
def simulate(monkeypatch, capsys):
    def run(*flags):
        monkeypatch.setattr(sys, "argv", ["street-capture", "duel", "simulate", *map(str, flags)])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code or capsys.readouterr().out

    return run


@pytest.mark.parametrize("players", [2, 4])
def test_the_simulation_prints_its_tally_and_repeats_it(simulate, players):
    flags = ("--players", players, "--games", 40, "--json", "--seed")
    first, again, other = (json.loads(simulate(*flags, seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert (list(first), first["games"], sum(first["wins"]) + first["draws"]) == (["games", "wins", "draws"], 40, 40)


def test_the_simulation_plays_the_deck_that_it_is_given_or_says_why_not(simulate, tmp_path):
    document, file = deck_document(), tmp_path / "deck.json"
    for robots in document["factions"][1]["sets"]:
        for robot in robots:
            robot["high"] += 20
    file.write_text(json.dumps(document))
    assert json.loads(simulate("--deck", file, "--games", 20, "--json"))["wins"][1] >= 18
    file.write_text(changed((*BUOY, "low"), GONE))
    assert IN_BUOY in simulate("--deck", file)
    assert simulate("--players", 3) == "A table has two seats or four."


def test_the_shipped_factions_mirror_each_other():
    mirror = {"purple": "blue", "blue": "purple", "green": "yellow", "yellow": "green"}
    deck = json.loads(shipped_deck_text())

    def sets(faction, colour):
        return sorted(
            sorted((robot["low"], robot["high"], sorted(map(colour, robot["colours"]))) for robot in robots)
            for robots in faction["sets"]
        )

    def territories(colour):
        return sorted(sorted(sorted(map(colour, face["needs"])) for face in card) for card in deck["territories"])

    assert sets(deck["factions"][0], mirror.get) == sets(deck["factions"][1], str)
    assert territories(mirror.get) == territories(str)
