"""A test's side of the stand-in for cloudflared. The real program is never run."""

import json
import os
import shlex
import signal
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx

from app.services.network import tunnel as tunnels
from tests.runner.skips import program
from tests.support.games import ok
from tests.support.networks import certificate_for_game_test
from tests.support.servers import ORGANISER_KEY, eventually

TOKEN = "eyJhIjoi" + "bm90LWEtcmVhbC10b2tlbg" * 4


class StandIn:
    def __init__(self, folder):
        self.folder, self.program = folder, folder / "cloudflared"
        folder.mkdir()
        program("openssl")
        certificate_for_game_test(folder)
        command = [sys.executable, str(Path(__file__).with_name("stand_in_cloudflared.py")), str(folder)]
        self.program.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
        self.program.chmod(0o755)

    @property
    def runs(self):
        file = self.folder / "runs.jsonl"
        return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []

    @property
    def counts(self):
        return httpx.get(f"http://127.0.0.1:{self.runs[-1]['metrics_port']}", trust_env=False).json()

    @property
    def is_running(self):
        try:
            os.kill(self.runs[-1]["pid"], 0)
        except ProcessLookupError:
            return False
        return True

    def crash(self):
        os.kill(self.runs[-1]["pid"], signal.SIGKILL)


def through(origin, visitor="203.0.113.1", **headers):
    """A phone in the street. No name is looked up: it goes to loopback, and says whom it wants."""
    address = urlsplit(origin)
    headers = {"Host": address.netloc, "Test-Visitor": visitor, **headers}
    base = f"https://127.0.0.1:{address.port}"
    return httpx.Client(base_url=base, headers=headers, verify=False, trust_env=False, timeout=30)


@contextmanager
def tunnelling(server, folder, monkeypatch):
    """Gives a test's server the stand-in, still switched off, and makes it quick to notice things."""
    monkeypatch.setattr(tunnels, "LOOK_SECONDS", 0.1)
    monkeypatch.setattr(tunnels, "PAUSES_SECONDS", (0.1,))
    stand_in, tunnel = StandIn(folder), server.app.state.site.tunnel
    server.settings.cloudflared = stand_in.program

    def reach(stage):
        eventually(lambda: tunnel.state.stage is stage, 30)
        return tunnel.state.origin

    def switch_on():
        ok(organiser.post("/organiser/network/tunnel"))
        return reach(tunnels.Stage.UP)

    with tunnel.leading_to(server.url), server.client(cookies={"organiser": ORGANISER_KEY}) as organiser:
        yield SimpleNamespace(stand_in=stand_in, tunnel=tunnel, organiser=organiser, reach=reach, switch_on=switch_on)
