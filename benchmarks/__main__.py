"""Runs the benchmarks that are named, or all but the longest, each in a process of its own."""

import os
import pkgutil
import platform
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent
NAMES = [found.name for found in pkgutil.iter_modules([str(FOLDER)]) if not found.ispkg and found.name != "__main__"]
# The soak takes an hour, and the largest game minutes and a gigabyte.
ONLY_BY_NAME = ("largest_game", "soak")


def main(names: list[str]) -> int:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {', '.join(sorted(unknown))}. Choose from: {', '.join(NAMES)}.")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    failures = 0
    for name in names or [each for each in NAMES if each not in ONLY_BY_NAME]:
        print(f"\n== {name}", flush=True)
        failures += subprocess.call([sys.executable, "-m", f"benchmarks.{name}"], cwd=FOLDER.parent) != 0
    return failures


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
