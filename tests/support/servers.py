"""A real server on loopback, with a clock that tests move."""

import asyncio
import socket
import threading
import time
import traceback
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import httpx
import uvicorn
from sqlalchemy import event

from app.resources import PACKAGE
from app.services.boards.drawings import Drawings
from app.services.core.startup import open_backend
from app.settings import Settings
from app.web.server import create_app
from tests.support.overpass import NO_OVERPASS

ORGANISER_KEY = "the-organisers-key"
STAND_IN_PRINTER = Path(__file__).with_name("stand_in_printer.sh")
# 14:00 in Prague.
SATURDAY = datetime(2030, 5, 18, 12, 0, tzinfo=UTC).timestamp()


class FakeClock:
    """Stands still for API tests. Browsers count seconds themselves, so for them it runs."""

    def __init__(self, moment=SATURDAY, running=False):
        self.running = running
        self.jumped = 0
        self.set(moment)

    def set(self, moment):
        self._set = (moment - self.jumped, time.monotonic())

    def advance(self, seconds):
        self.set(self() + seconds)

    def jump(self, seconds):
        """As when somebody sets the computer's clock: no time passes."""
        self.jumped += seconds

    def __call__(self):
        return self.steady() + self.jumped

    def steady(self):
        moment, since = self._set
        return moment + (time.monotonic() - since if self.running else 0)


def eventually(check, seconds=10):
    """Waits for something that another thread or process does, and returns it."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def assert_stream_shows(lines, text, seconds=30):
    """Heartbeats keep a stream from ever timing out by itself."""
    deadline = time.monotonic() + seconds
    while text not in next(lines):
        assert time.monotonic() < deadline, f"the stream never showed {text}"


class ThreadWorkshop:
    """Starting a process takes longer than drawing a test's board."""

    async def run(self, work, *arguments):
        return await asyncio.to_thread(work, *arguments)


class Server:
    draws_in_processes = False

    def __init__(self, folder, clock, **settings):
        self.folder, self.clock, self.port = folder, clock, 0
        settings.setdefault("overpass_url", NO_OVERPASS)
        settings.setdefault("pdf_browser", STAND_IN_PRINTER)
        self.settings = Settings(host="127.0.0.1", data_dir=folder, organiser_key=ORGANISER_KEY, **settings)

    def start(self):
        self.backend = replace(open_backend(self.settings), now=self.clock, steady=self.clock.steady)
        self.app = create_app(self.backend, self.settings)
        # Few tests look at a map, and on a busy machine those must still get it with the first answer.
        self.app.state.site.draws_ahead, self.app.state.site.drawing_patience = False, 60
        if not self.draws_in_processes:
            self.backend.one(Drawings).workshop = ThreadWorkshop()
        listener = socket.create_server(("127.0.0.1", self.port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = listener.getsockname()[1]
        config = uvicorn.Config(
            self.app, log_config=None, access_log=False, proxy_headers=False, timeout_graceful_shutdown=0
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._uvicorn.run, args=([listener],), daemon=True)
        self._waits_on_loop = set()
        event.listen(self.backend.database.engine, "checkout", self._note_if_on_loop)
        self._thread.start()
        eventually(lambda: self._uvicorn.started)
        self.http = self.client()
        return self

    def stop(self):
        self.http.close()
        self._uvicorn.should_exit = True
        self._thread.join()
        self.backend.database.close()
        assert not self._waits_on_loop, "The event loop waited for the database:\n" + "\n".join(self._waits_on_loop)

    def _note_if_on_loop(self, *_):
        """Every screen and save would stand still meanwhile. `Database.peek` never waits, and is not seen here."""
        if threading.current_thread() is self._thread:
            own = [frame for frame in traceback.extract_stack() if Path(frame.filename).is_relative_to(PACKAGE)]
            self._waits_on_loop.add("".join(traceback.format_list(own)))

    def client(self, **options):
        return httpx.Client(base_url=self.url, trust_env=False, timeout=20, verify=False, **options)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def phone_url(self):
        """Not localhost, which browsers treat as secure and a laptop on a square is not."""
        return f"http://game.test:{self.port}"
