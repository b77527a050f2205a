"""Other people's programs to measure beside. They are installed for the benchmarks alone, into a cache."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.rig.clients import Screen, request_bytes
from benchmarks.rig.servers import Server, running, scratch

CACHE = user_cache_path("street-capture-benchmarks", appauthor=False)
DIPLOMACY = "diplomacy==1.1.2"
BOARDGAME_IO = "boardgame.io@0.50.2"
PING = b"\x81\x012"
UPGRADE = request_bytes(
    "GET",
    "/socket.io/?EIO=4&transport=websocket",
    {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    },
)


def _installed(folder: Path, command: list[str]) -> bool:
    stamp = folder / "installed"
    if not stamp.exists() and shutil.which(command[0]):
        folder.mkdir(parents=True, exist_ok=True)
        if subprocess.run(command, capture_output=True, timeout=300).returncode == 0:
            stamp.touch()
    return stamp.exists()


def add_diplomacy_to_path() -> bool:
    folder = CACHE / "diplomacy"
    sys.path.append(str(folder))
    return _installed(folder, [sys.executable, "-m", "pip", "install", "--target", str(folder), DIPLOMACY])


def has_boardgame_io() -> bool:
    folder = CACHE / "boardgame-io"
    return _installed(
        folder, [shutil.which("npm") or "npm", "install", "--ignore-scripts", "--prefix", str(folder), BOARDGAME_IO]
    )


@contextmanager
def boardgame_io() -> Iterator[Server]:
    command, modules = ["node", str(Path(__file__).with_name("rival_server.cjs"))], CACHE / "boardgame-io/node_modules"
    with (
        scratch() as folder,
        running(command, folder, "ready", NODE_PATH=str(modules), NODE_ENV="production") as server,
    ):
        yield server


class Spectator(Screen):
    """Speaks just enough WebSocket and Socket.IO to watch a boardgame.io match, and to move in it."""

    def __init__(self, request: bytes) -> None:
        super().__init__(request)
        self._script = [(b'0{"sid"', "40/bench,"), (b"40/bench", '42/bench,["sync","match",null,null,1]')]
        self._heard = b""

    def data_received(self, data: bytes) -> None:
        if PING in data:
            data = data.replace(PING, b"")
            self._say("3")
        if not self._script:
            super().data_received(data)
            return
        self._heard += data
        if self._script[0][0] in self._heard:
            self._say(self._script.pop(0)[1])

    def move(self, state_id: int) -> None:
        action = {"type": "MAKE_MOVE", "payload": {"type": "publish", "args": [], "playerID": "0"}}
        self._say("42/bench," + json.dumps(["update", action, state_id, "match", "0"]))

    def shown_at(self, marker: bytes) -> float | None:
        heard = b""
        for moment, data in self.arrivals:
            heard += data
            if marker in heard and heard.endswith(b"]"):
                return moment
        return None

    def _say(self, text: str) -> None:
        # A text frame with a mask of zeros, which leaves the text as it is.
        length = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2)
        self.transport.write(b"\x81" + length + bytes(4) + text.encode())
