"""`python3 run.py test`, once its environment is there. Arguments go to pytest."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.runner.fetching import ROOT, fetch_programs, fetch_script_checkers

# Tracing would slow the whole suite, so branches are counted in a short run of these parts' own tests.
MEASURED = ["tests/rules", "tests/services/core", "tests/web/test_rush.py", "-m", "not hypothesis"]


def check(step):
    """Its output comes in one piece, since checks run side by side."""
    done = subprocess.run([sys.executable, *step], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    sys.stdout.buffer.write(done.stdout)
    sys.stdout.flush()
    return done.returncode == 0


def main(arguments):
    if os.environ.get("FETCH") != "no":
        fetch_programs()
        fetch_script_checkers()
    # One more than there are cores, since browser tests spend much of their time waiting.
    workers = min(os.cpu_count() or 1, 7) + 1
    checks = {
        "mypy": ["-m", "mypy"],
        "ruff check": ["-m", "ruff", "check"],
        "ruff format": ["-m", "ruff", "format", "--check"],
        "import-linter": ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
    }
    if not arguments:
        checks["the tests under coverage"] = ["-m", "coverage", "run", "-m", "pytest", "-q", *MEASURED]
    with ThreadPoolExecutor(workers - 1) as side_by_side:
        failed = [
            name for name, passed in zip(checks, side_by_side.map(check, checks.values()), strict=True) if not passed
        ]
    steps = {} if arguments else {"branch coverage": ["-m", "coverage", "report"]}
    steps["pytest"] = ["-m", "pytest", "-q", f"--numprocesses={workers}", "--dist=worksteal", *arguments]
    failed += [name for name, step in steps.items() if subprocess.call([sys.executable, *step], cwd=ROOT)]
    return f"Failed: {', '.join(failed)}." if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
