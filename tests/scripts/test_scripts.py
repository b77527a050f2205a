import json
import subprocess

from tests.runner.skips import CHECKERS, program, skip_for
from tests.support.commands import ROOT

RELEASED_SCRIPTS = 57


def test_new_scripts_pass_biome_tsc_and_their_unit_tests():
    node = program("node")
    if not (ROOT / CHECKERS).exists():
        program("npm")
        skip_for(CHECKERS)
    done = subprocess.run([node, "tests/scripts/check.js"], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr


def test_scripts_are_exempt_only_by_name_and_no_new_one_joins_them():
    exempt = [name[1:] for name in json.loads((ROOT / "biome.json").read_text())["files"]["includes"] if name[0] == "!"]
    assert [name for name in exempt if not (ROOT / name).is_file()] == []
    assert len(exempt) <= RELEASED_SCRIPTS
