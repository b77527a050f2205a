"""Runs Street Capture on a machine that has only Python, in an environment of its own.

python3 run.py          serve
python3 run.py demo     a fast game between bots
python3 run.py test     every linter, type check and test; further arguments go to pytest
python3 run.py bench    the benchmarks, or those that are named
python3 run.py ...      any other street-capture command
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
BIN = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)


def install(requirements: Path) -> None:
    """Does nothing, and so needs no internet, once these very requirements are installed."""
    stamp = ENVIRONMENT / f"{requirements.name}.installed"
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting up. This needs the internet once, and takes a minute or two.", file=sys.stderr, flush=True)
    is_usable = PYTHON.exists() and not subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL)
    if not is_usable and subprocess.call([sys.executable, "-m", "venv", "--clear", ENVIRONMENT]):
        sys.exit("Python could not make an environment. On Debian or Ubuntu, install the package python3-venv.")
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement", str(requirements)]
    if subprocess.call([PYTHON, *pip], stdout=sys.stderr):
        sys.exit("The dependencies could not be installed. Check the internet connection, and run this again.")
    stamp.write_text(digest)


def check(pytest_arguments: "list[str]") -> int:
    install(ROOT / "requirements-test.txt")
    return subprocess.call([str(PYTHON), "-m", "tests.runner", *pytest_arguments], cwd=ROOT)


def benchmark(names: "list[str]") -> int:
    install(ROOT / "requirements-test.txt")
    return subprocess.call([str(PYTHON), "-m", "benchmarks", *names], cwd=ROOT)


def run(arguments: "list[str]") -> int:
    install(ROOT / "requirements.txt")
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["serve", *arguments]
    command = [str(PYTHON), "-P", "-m", "app", *arguments]
    os.environ["PYTHONPATH"] = str(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no real exec; Ctrl-C reaches the child by itself, and this process waits for it.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return child.wait()


if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Street Capture needs Python 3.11 or later: https://www.python.org/downloads/")
    task = {"test": check, "bench": benchmark}.get("".join(sys.argv[1:2]))
    sys.exit(task(sys.argv[2:]) if task else run(sys.argv[1:]))
