import json
import re
from pathlib import Path

import pytest

from app.rules.house_rules import SWITCHES
from app.services.practice.scenarios import adjudicate

FOLDER = Path(__file__).parent / "cases"
CASES = [json.loads(line) for path in sorted(FOLDER.glob("*.jsonl")) for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    answers = adjudicate(case, FOLDER)["rounds"]
    for answer, expected in zip(answers, case["expect"], strict=True):
        assert {key: answer[key] for key in expected} == expected


def test_every_switch_has_a_case():
    assert {key for case in CASES for key in case.get("rules", {})} >= set(SWITCHES)


def test_every_rule_number_has_a_case():
    """Time and places are not in a scenario's output, so their cases are tests named after the rule."""
    rule = r"[BTMFCKOHLXERSV]\d"
    documented = set(re.findall(rf"\*\*({rule})\*\*", (FOLDER.parents[2] / "docs/rules.md").read_text("utf-8")))
    in_cases = {number for case in CASES for number in re.findall(rule, case["name"].partition(":")[0])}
    in_tests = re.findall(r"def test_(t\d)_", (FOLDER.parent / "test_time_and_places.py").read_text("utf-8"))
    assert len(documented) == 49
    assert documented == in_cases | {number.upper() for number in in_tests}
