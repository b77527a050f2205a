"""Cloudflare's program: where it is, how it is run, and what its lines mean."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from app.services.network import tether
from app.settings import PREFIX

# The second is its name as downloaded.
_NAMES = ("cloudflared", "cloudflared-windows-amd64")
# A double-click's PATH lacks Homebrew, and whatever was installed since.
_FOLDERS = (
    r"%ProgramFiles(x86)%\cloudflared",
    r"%ProgramFiles%\cloudflared",
    r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
    "/opt/homebrew/bin",
    "/usr/local/bin",
)
# In a box of its own. Other lines name the maker's terms and its API.
_ADDRESS = re.compile(r"\|\s+(https://[\w.:-]+)\s+\|")
_METRICS = re.compile(r"metrics server on 127\.0\.0\.1:(\d+)")
_COMPLAINT = re.compile(r"\b(?:ERR|FTL) (.*)|^(?!\d{4}-)(.+)")


def find(configured: Path | None) -> str | None:
    if configured:
        return shutil.which(configured)
    installed = [folder for folder in map(os.path.expandvars, _FOLDERS) if Path(folder).is_absolute()]
    path = os.pathsep.join([os.environ.get("PATH", ""), *installed])
    return next(filter(None, (shutil.which(name, path=path) for name in _NAMES)), None)


class Run:
    """One run of the program. Without a token it makes a quick tunnel."""

    def __init__(self, program: str, target: str, token: str) -> None:
        self.quick_origin: str | None = None
        self.complaint = ""
        self._token = token
        self._metrics_port: int | None = None
        command = [program, "tunnel", "--no-autoupdate", "--metrics", "127.0.0.1:0", *(["run"] if token else [])]
        variables = {name: value for name, value in os.environ.items() if not name.startswith((PREFIX, "TUNNEL_"))}
        self._process = subprocess.Popen(
            [sys.executable, "-I", tether.__file__, *command, "--url", target],
            # Any user of the computer can read a command line.
            env=variables | ({"TUNNEL_TOKEN": token} if token else {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self._reader = threading.Thread(target=self._read, name="tunnel's lines", daemon=True)
        self._reader.start()

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def is_connected(self) -> bool:
        if self._metrics_port:
            asking = HTTPConnection("127.0.0.1", self._metrics_port, timeout=2)
            with suppress(OSError, HTTPException), closing(asking):
                asking.request("GET", "/ready")
                return asking.getresponse().status == 200
        return False

    def close(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()
        self._reader.join(1)

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                if address := _ADDRESS.search(line):
                    self.quick_origin = address[1]
                elif metrics := _METRICS.search(line):
                    self._metrics_port = int(metrics[1])
                elif complaint := _COMPLAINT.search(line.replace(self._token, "…") if self._token else line):
                    self.complaint = (complaint[1] or complaint[2] or "")[:300]
