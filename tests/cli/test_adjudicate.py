import json

import pytest

from app.refusals import RefusalError
from app.services.practice.scenarios import adjudicate_file
from app.words.refusals import explain
from tests.support.commands import ROOT, run
from tests.support.games import CASE_TOWN

SOLDIER = {"player": "red/1", "card": "soldier", "street": "a"}
SCENARIO = {"map": CASE_TOWN, "teams": ["red", "blue"], "rounds": [[SOLDIER]]}


def test_it_prints_a_line_for_each_scenario():
    done = run("adjudicate", ROOT / "tests/rules/cases/cases.jsonl")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, len(answers)) == (0, 46)
    assert answers[0]["rounds"][0]["strengths"] == {"red/1": {"value": 2, "because": "attack"}}


def test_a_fault_names_its_line_and_exits_non_zero(tmp_path):
    path = tmp_path / "two.jsonl"
    path.write_text(f"{json.dumps(SCENARIO)}\n\n{json.dumps(SCENARIO | {'rounds': [[SOLDIER, SOLDIER]]})}\n")
    done = run("adjudicate", path)
    assert (done.returncode, done.stderr) == (1, "Line 3: Round 1: red/1 is placed twice.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_it_reads_files_as_windows_saves_them(tmp_path, encoding):
    path = tmp_path / "one.json"
    path.write_bytes(json.dumps(SCENARIO, indent=1).replace("red", "červení").replace("\n", "\r\n").encode(encoding))
    assert next(adjudicate_file(path))["rounds"][0]["owners"] == {"a": "červení"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        ("{", "line 1, column 2"),
        ("[" * 100_000, "nested"),
        ("[]", "must be an object"),
        ('{"teams": [], "teams": []}', "“teams” appears twice"),
        ({"map": "missing.json"}, "The board: Cannot read"),
        ({"map": CASE_TOWN | {"junctions": [{"streets": ["a", "q"]}]}}, "“q”, which is not among the streets"),
        ({"teams": ["red", "red"]}, "Two teams"),
        ({"rules": {"mole_leads": True}}, "“rules.mole_leads” is not a known key"),
        ({"rules": {"events": {"2": "picnic"}}}, "must be one of 'pearl_harbor'"),
        ({"rules": {"rounds": 1}, "rounds": [[], []]}, "Round 2 is past"),
        ({"start": {"owners": {"a": "pink"}}}, "no team “pink”"),
        ({"start": {"resting": ["red/soldier"]}}, "rank kamikaze"),
        ({"start": {"boulders": {"red/boulder": "q"}}}, "no street “q”"),
        ({"rounds": [[SOLDIER | {"street": "q"}]]}, "no street “q”"),
        ({"rounds": [[SOLDIER | {"card": "general"}]]}, "no card “general”"),
        ({"rounds": [[SOLDIER | {"player": "pink/1"}]]}, "no player “pink/1”"),
        ({"rounds": [[SOLDIER | {"hypnotises": "blue/x"}]]}, "no player “blue/x”"),
        ({"rounds": [[SOLDIER, SOLDIER | {"player": "red/2"}]]}, "card soldier is used twice"),
        ({"rounds": [[{"player": "red/1"}]]}, "“rounds[0][0].card” is missing"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_broken_scenario_names_the_cause(tmp_path, content, words):
    path = tmp_path / "broken.json"
    path.write_text(content if isinstance(content, str) else json.dumps(SCENARIO | content))
    with pytest.raises(RefusalError) as refused:
        list(adjudicate_file(path))
    assert words in explain(refused.value)
