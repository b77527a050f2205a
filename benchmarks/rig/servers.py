"""Servers on loopback, each in a process of its own that ends with its block."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).parents[2]
ORGANISER_KEY = "the-benchmarks-key"


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    folder: Path
    log: Path

    def peak_megabytes(self) -> float:
        return self._megabytes("VmHWM")

    def megabytes(self) -> float:
        return self._megabytes("VmRSS")

    def _megabytes(self, measure: str) -> float:
        """Of the process that was started, and none of its children. Not a number where there is no /proc."""
        with suppress(OSError):
            return int(re.findall(rf"{measure}:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0]) / 1024
        return float("nan")

    def processor_seconds(self) -> float:
        """Of the thread that serves the connections. Not a number where there is no /proc."""
        with suppress(OSError):
            return int(Path(f"/proc/{self.pid}/schedstat").read_text().split()[0]) / 1e9
        return float("nan")


def allow_many_sockets() -> None:
    with suppress(ImportError, ValueError):
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65_536) if most > 0 else 65_536, most))


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="street-capture-benchmark-") as folder:
        yield Path(folder)


@contextmanager
def running(command: Sequence[str], folder: Path, ready: str, **variables: str) -> Iterator[Server]:
    """The command prints its loopback address, and then a line with `ready`."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("STREET_CAPTURE_")}
    with (folder / "log").open("w") as log:
        pipes = {"stdout": subprocess.PIPE, "stderr": log, "encoding": "utf-8"}
        environment = {**inherited, "LC_ALL": "C.UTF-8", **variables}
        process = subprocess.Popen(command, cwd=ROOT, env=environment, start_new_session=True, **pipes)
    try:
        printed = ""
        while ready not in printed:
            line = process.stdout.readline()
            if not line:
                raise SystemExit(f"A server did not start:\n{printed}{(folder / 'log').read_text()}")
            printed += line
        yield Server(int(re.findall(r"127\.0\.0\.1:(\d+)", printed)[0]), process.pid, folder, folder / "log")
    finally:
        # Its workers too, which would otherwise end in good order, and later.
        if sys.platform == "win32":
            process.kill()
        else:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def product(folder: Path | None = None, module: str = "app", **settings: object) -> Iterator[Server]:
    """`street-capture serve`, with its default settings but for these."""
    named = {f"STREET_CAPTURE_{name.upper()}": str(value) for name, value in settings.items()}
    with scratch() as own:
        command = [sys.executable, "-m", module, "serve", "--host", "127.0.0.1", "--port", "0"]
        command += ["--data-dir", str(folder or own)]
        with running(command, own, "Ctrl-C", STREET_CAPTURE_ORGANISER_KEY=ORGANISER_KEY, **named) as server:
            yield replace(server, folder=folder or own)


@contextmanager
def bare() -> Iterator[Server]:
    with (
        scratch() as folder,
        running([sys.executable, "-m", "benchmarks.rig.bare", str(folder)], folder, "ready") as server,
    ):
        yield server
