"""Runs Street Capture on a machine that has only Python, in an environment of its own.

python3 run.py          serve
python3 run.py demo     a fast game between bots
python3 run.py test     every linter, type check and test; further arguments go to pytest
python3 run.py bench    the benchmarks, or those that are named
python3 run.py zip      build the Windows zip into dist/
python3 run.py wine     try that zip under Wine
python3 run.py ...      any other street-capture command
"""

import hashlib
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
BIN = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)
DRIVER = "psycopg"


def install(requirements: Path) -> None:
    """Does nothing, and so needs no internet, once these very requirements are installed."""
    stamp = ENVIRONMENT / f"{requirements.name}.installed"
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    without_driver = f"{digest} without {DRIVER}"
    enough = [digest] if os.environ.get("STREET_CAPTURE_DATABASE_URL") else [digest, without_driver]
    if PYTHON.exists() and stamp.exists() and stamp.read_text() in enough:
        return
    say("Probíhá příprava. Poprvé potřebuje internet a trvá minutu či dvě.")
    say("Setting up. This needs the internet once, and takes a minute or two.")
    is_usable = PYTHON.exists() and not subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL)
    if not is_usable and subprocess.call([sys.executable, "-m", "venv", "--clear", ENVIRONMENT]):
        say("Python nedokázal vytvořit prostředí. V Debianu či Ubuntu nainstalujte balíček python3-venv.")
        sys.exit("Python could not make an environment. On Debian or Ubuntu, install the package python3-venv.")
    lines = requirements.read_text("utf-8").splitlines()
    if not pip_install([line for line in lines if not line.startswith(DRIVER)]):
        say("Nepodařilo se nainstalovat, co aplikace potřebuje. Zkontrolujte internet a spusťte ji znovu.")
        sys.exit("The dependencies could not be installed. Check the internet connection, and run this again.")
    # Apart from the rest, because it has no build for some computers, and SQLite does not need it.
    has_driver = pip_install([line for line in lines if line.startswith(DRIVER)], "--no-deps")
    if not has_driver:
        say("PostgreSQL's driver could not be installed. Unless you use PostgreSQL, that does not matter.")
    stamp.write_text(digest if has_driver else without_driver)


def pip_install(requirements: "list[str]", *flags: str) -> bool:
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", *flags]
    return not subprocess.call([PYTHON, *pip, *requirements], stdout=sys.stderr)


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def develop(module: str, arguments: "list[str]") -> int:
    install(ROOT / "requirements-test.txt")
    return subprocess.call([str(PYTHON), "-m", module, *arguments], cwd=ROOT)


def check(pytest_arguments: "list[str]") -> int:
    return develop("tests.runner", pytest_arguments)


def benchmark(names: "list[str]") -> int:
    return develop("benchmarks", names)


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
    tasks: "dict[str, Callable[[list[str]], int]]" = {
        "test": check,
        "bench": benchmark,
        "zip": partial(develop, "deploy.windows.build"),
        "wine": partial(develop, "tests.wine"),
    }
    task = tasks.get("".join(sys.argv[1:2]))
    sys.exit(task(sys.argv[2:]) if task else run(sys.argv[1:]))
