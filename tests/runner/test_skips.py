import subprocess
import sys

import pytest

from tests.runner.skips import last_line
from tests.support.commands import ROOT, environment

TESTS = """
import pytest
from tests.runner.skips import skip_for

def test_program(): skip_for("jq")
@pytest.mark.skipif(True, reason="it rains")
def test_marked(): pass
def test_shared(): pytest.skip("../shared/osm is not there")
"""


@pytest.mark.parametrize(
    ("ci", "status", "counts", "ending"),
    [("", 0, "4 skipped", "sudo apt-get install jq"), ("true", 1, "1 failed, 1 skipped, 2 errors", "not there (1).")],
)
def test_only_the_shared_folder_excuses_a_skip_in_ci(tmp_path, ci, status, counts, ending):
    (tmp_path / "test_some.py").write_text(TESTS)
    (tmp_path / "test_whole_file.py").write_text("import pytest; pytest.importorskip('no_such_library')")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "tests.runner.skips", "--continue-on-collection-errors"]
    variables = environment(CI=ci, PYTHONPATH=str(ROOT), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
    *_, totals, last = done.stdout.splitlines()
    assert (done.returncode, totals.partition(" in ")[0]) == (status, counts)
    assert last.endswith(ending)


def test_one_command_mends_all_that_is_missing():
    assert last_line(["initdb is missing", "node_modules is missing", "initdb is missing", "jq is missing"]) == (
        "Skipped 4: initdb is missing (2); node_modules is missing (1); jq is missing (1)."
        " To mend that, run (on Debian): sudo apt-get install jq postgresql && npm ci"
    )
