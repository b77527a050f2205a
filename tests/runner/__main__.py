"""`python3 run.py test`, once its environment is there. Arguments go to pytest."""

import os
import subprocess
import sys

from tests.runner.fetching import ROOT, fetch_programs, fetch_script_checkers

# Tracing would slow the whole suite, so branches are counted in a short run of these parts' own tests.
MEASURED = ["tests/rules", "tests/services/core", "-m", "not hypothesis"]


def main(arguments):
    if os.environ.get("FETCH") != "no":
        fetch_programs()
        fetch_script_checkers()
    # One more than there are cores, since browser tests spend much of their time waiting.
    workers = min(os.cpu_count() or 1, 7) + 1
    steps = {
        "ruff check": ["-m", "ruff", "check"],
        "ruff format": ["-m", "ruff", "format", "--check"],
        "mypy": ["-m", "mypy"],
        "import-linter": ["-c", "from importlinter.cli import lint_imports_command as lint; lint()"],
    }
    if not arguments:
        steps["the tests under coverage"] = ["-m", "coverage", "run", "-m", "pytest", "-q", *MEASURED]
        steps["branch coverage"] = ["-m", "coverage", "report"]
    steps["pytest"] = ["-m", "pytest", "-q", f"--numprocesses={workers}", "--dist=worksteal", *arguments]
    failed = [name for name, step in steps.items() if subprocess.call([sys.executable, *step], cwd=ROOT)]
    return f"Failed: {', '.join(failed)}." if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
