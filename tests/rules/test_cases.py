import json
from pathlib import Path

import pytest

from app.rules.house_rules import SWITCHES
from app.services.scenarios import adjudicate

FOLDER = Path(__file__).parent / "cases"
CASES = [json.loads(line) for path in sorted(FOLDER.glob("*.jsonl")) for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    answers = adjudicate(case, FOLDER)["rounds"]
    for answer, expected in zip(answers, case["expect"], strict=True):
        assert {key: answer[key] for key in expected} == expected


def test_every_switch_has_a_case():
    assert {key for case in CASES for key in case.get("rules", {})} >= set(SWITCHES)
