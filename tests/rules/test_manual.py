"""The manual's examples of a theme and of a new ability work as they stand."""

import json
import re

from app.maps.board_file import demo_board
from app.rules.abilities import ABILITIES
from app.services.core.input_shapes import RulesInput
from app.services.practice.scenarios import adjudicate
from app.services.themes.theme_file import parse_theme
from app.words.names import Names
from tests.support.commands import ROOT
from tests.support.games import CASE_TOWN


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_theme_is_read_and_its_street_is_on_the_demo_board():
    variant = parse_theme(json.loads(example("themes.md", "json")))
    assert ("ent" in variant.rules.ranks, "mole" in variant.rules.ranks) == (True, False)
    assert list(variant.theme.on(demo_board()).street_values.values()) == [3]


def test_the_ability_needs_only_its_module_and_its_place_in_the_list(monkeypatch):
    module = {}
    exec(example("developing.md", "python"), module)
    monkeypatch.setitem(ABILITIES, "pairs", module["PAIRS"])
    rules = {"ranks": {"twin": {"name": "Twin", "attack": 3, "defence": 3, "abilities": ["pairs"]}}}
    stands = [("red/1", "twin"), ("red/2", "soldier"), ("blue/1", "twin")]
    lines = [{"player": player, "card": card, "street": "a"} for player, card in stands]
    (result,) = adjudicate({"map": CASE_TOWN, "teams": ["red", "blue"], "rules": rules, "rounds": [lines]}, ROOT)[
        "rounds"
    ]
    assert result["totals"] == {"a": {"red": 8, "blue": 3}}
    assert Names("en", rules=RulesInput(**rules).to_rules()).rule("twin") == "Counts double with one team-mate."
