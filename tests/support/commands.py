"""The real command, in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.support.overpass import NO_OVERPASS
from tests.support.servers import ORGANISER_KEY

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "app"]


def environment(**variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("STREET_CAPTURE_")}
    # No test opens a window, runs the real tunnel or has a word with the desktop about sleeping.
    harmless = {"BROWSER": "true", "STREET_CAPTURE_CLOUDFLARED": "/nonexistent", "WAKEPY_FAKE_SUCCESS": "1"}
    harmless["STREET_CAPTURE_OVERPASS_URL"] = NO_OVERPASS
    return {**inherited, "LC_ALL": "C.UTF-8", **harmless, **variables}


def run(*arguments, command=COMMAND, cwd=ROOT, **variables):
    done = subprocess.run(
        [*command, *map(str, arguments)],
        cwd=cwd,
        env=environment(**variables),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


class Process:
    """Has what `Match` needs of a server."""

    def __init__(self, process, key):
        self.process = process
        self.welcome = ""
        while "Ctrl-C" not in self.welcome:
            line = process.stdout.readline()
            assert line, self.welcome
            self.welcome += line
        self.url, printed_key = re.search(r"(http://\S+)/join#(\S+)", self.welcome).groups()
        self.key = key or printed_key
        self.http = self.client()
        assert self.http.get("/health").status_code == 200

    def client(self, **options):
        return httpx.Client(base_url=self.url, trust_env=False, timeout=30, verify=False, **options)

    def stop(self):
        """Returns what it has printed since its welcome."""
        self.process.terminate()
        return self.process.stdout.read()


@contextmanager
def serving(folder, *flags, verb="serve", command=COMMAND, cwd=ROOT, key=ORGANISER_KEY, **variables):
    arguments = [*command, verb, "--host", "127.0.0.1", "--port", "0", "--data-dir", str(folder), *flags]
    variables = environment(STREET_CAPTURE_ORGANISER_KEY=key, **variables)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(arguments, cwd=cwd, env=variables, **pipes) as process:
        try:
            yield Process(process, key)
        finally:
            process.terminate()
