"""docs/api.md says what the product does."""

import json
import re
import subprocess
from importlib import import_module

from app.services.practice.scenarios import adjudicate
from tests.runner.skips import program
from tests.support.commands import ROOT, environment
from tests.support.servers import ORGANISER_KEY

PAGE = (ROOT / "docs/api.md").read_text("utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_its_scenario_gives_the_keys_that_it_lists():
    (result,) = adjudicate(json.loads(example("json")), ROOT)["rounds"]
    listed = re.findall(r"^\| (`.*?`) \|", PAGE.partition("| Key |")[2].partition("## Python")[0], re.MULTILINE)
    assert set(result) == set(re.findall(r"\w+", " ".join(listed)))
    assert (result["owners"], result["hypnotised"]) == ({"a": "blue"}, ["red/1"])


def test_its_script_plays_a_round(server):
    for name in ("sh", "curl", "jq"):
        program(name)
    script = example("sh").replace("http://localhost:8000", server.url)
    variables = environment(STREET_CAPTURE_ORGANISER_KEY=ORGANISER_KEY, no_proxy="127.0.0.1")
    printed = subprocess.run(["sh", "-ec", script], env=variables, capture_output=True, text=True, check=True).stdout
    assert '"scores":{"red":1,"blue":0}' in printed


def test_its_program_prints_what_its_comments_say(capsys):
    exec(example("python"), {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", example("python"))


def test_the_names_that_it_calls_public_are_there():
    rows = re.findall(r"^\| `(app[\w.]+)` \| (.*?) \|", PAGE, re.MULTILINE)
    named = [(module, name) for module, names in rows for name in re.findall(r"\w+", names)]
    assert ("app.rules.resolve", "Result") in named
    assert [(module, name) for module, name in named if not hasattr(import_module(module), name)] == []
