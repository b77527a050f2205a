"""A program written for a release runs on today's code. A snapshot is never edited: keep the old name working."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from app.moved_modules import MOVED
from tests.released import surface
from tests.released.compatibility import breaks
from tests.support.commands import ROOT

SNAPSHOT = Path(__file__).with_name("067cf8b.json")
RELEASED = json.loads(SNAPSHOT.read_text("utf-8"))

# Both names of every module, in the given order, and then every way to spell an import.
FRESH_IMPORTS = """
import json, pickle, sys
from importlib import import_module
from app.moved_modules import MOVED

released = json.load(open(sys.argv[1], encoding="utf-8"))["modules"]
for old in sorted(released, reverse=sys.argv[2] == "new"):
    for name in (old, MOVED.get(old, old))[:: 1 if sys.argv[2] == "old" else -1]:
        import_module(name)
for old, names in released.items():
    home = import_module(MOVED.get(old, old))
    assert home.__name__ == home.__spec__.name == MOVED.get(old, old), old
    folder, _, last = old.rpartition(".")
    starred = {}
    exec(f"from {old} import *", starred)
    for name in names:
        spelt = {}
        exec(f"import {old}; a = {old}.{name}; from {old} import {name} as b", spelt)
        exec(f"from {folder} import {last} as module; c = module.{name}", spelt)
        assert spelt["a"] is spelt["b"] is spelt["c"] is starred[name] is getattr(home, name), (old, name)
        assert pickle.loads(f"c{old}\\n{name}\\n.".encode()) is spelt["a"], (old, name)
        assert name in dir(spelt["module"]), (old, name)
"""


def test_released_names_import_from_their_old_place_and_take_their_old_arguments():
    def offered(module, names):
        return {name: surface.described(getattr(module, name)) for name in names if hasattr(module, name)}

    today = {module: offered(import_module(module), names) for module, names in RELEASED["modules"].items()}
    assert list(breaks(RELEASED["modules"], today)) == []


@pytest.mark.parametrize("part", ["commands", "routes", "variables"])
def test_released_requests_are_still_understood(part):
    assert list(breaks(RELEASED[part], getattr(surface, part)())) == []


@pytest.mark.parametrize("first", ["old", "new"])
def test_a_fresh_program_gets_the_same_object_under_both_names(first):
    done = subprocess.run([sys.executable, "-c", FRESH_IMPORTS, SNAPSHOT, first], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize(
    ("old", "name"), [("app.services.access", "kept_organiser_key"), ("app.web.live", "live_screen")]
)
def test_a_name_that_is_replaced_under_its_old_module_is_replaced_in_the_new(monkeypatch, old, name):
    with monkeypatch.context() as patch:
        patch.setattr(f"{old}.{name}", "replaced")
        assert getattr(import_module(MOVED[old]), name) == "replaced"
    assert callable(getattr(import_module(MOVED[old]), name))


def test_the_table_of_moves_holds_only_released_modules():
    assert set(MOVED) <= set(RELEASED["modules"])


@pytest.mark.parametrize(
    ("old", "new", "is_broken"),
    [
        ("(a, b=)", "(a, b=, c=, :d=, **more)", False),
        ("(a, :b)", "(a=, b=)", False),
        ("(/a)", "(renamed)", False),
        ("(a, b)", "(b, a)", True),
        ("(a, b=)", "(a, c=, b=)", True),
        ("(a, b=)", "(a, b)", True),
        ("(a, b)", "(a, :b)", True),
        ("(a)", "(/a)", True),
        ("(a)", "(a, :b)", True),
        ("(*a)", "(b=, *a)", True),
        ("(**a)", "()", True),
        ("(:--port=)", "(:--ports=)", True),
        ("(a)", "async (a)", True),
        ("(a)", "value", True),
        ({"a": "value"}, {"a": "value", "b": "value"}, False),
        ({"a": "value"}, {"b": "value"}, True),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(old, new, is_broken):
    assert bool(list(breaks(old, new))) == is_broken
