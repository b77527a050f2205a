"""Keeps the tunnel going for as long as the organiser wants it, and knows how it stands."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum

from app.refusals import ConflictError
from app.services.network import cloudflared, tunnel_choice
from app.services.network.tunnel_choice import TunnelChoice
from app.settings import Settings

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
# The program reconnects by itself, and a restart costs a quick tunnel its address.
PATIENCE_SECONDS = 180
PAUSES_SECONDS = (1, 2, 5, 15, 30)
# Two rounds, in which the desk says that phones need the new address.
NEWS_SECONDS = 1800


class Stage(StrEnum):
    OFF = "off"
    STARTING = "starting"
    UP = "up"
    DOWN = "down"
    NO_PROGRAM = "no_program"


@dataclass(frozen=True, slots=True)
class TunnelState:
    stage: Stage = Stage.OFF
    # It stays while the connection is lost, for as long as it may come back.
    origin: str | None = None
    # The program's own last words, in English.
    complaint: str = ""


class Tunnel:
    def __init__(self, settings: Settings, steady: Callable[[], float]) -> None:
        self._settings, self._steady = settings, steady
        self.choice, self.state = TunnelChoice(), TunnelState()
        # The server's own address. None where there can be no tunnel.
        self.target: str | None = None
        self._last_origin: str | None = None
        self._moved_at: float | None = None
        self._switching = threading.Lock()
        self._stop = threading.Event()
        self._keeper: threading.Thread | None = None

    @contextmanager
    def leading_to(self, target: str) -> Iterator[None]:
        """A tunnel that was on is on again, so that a restart in the middle of a game needs no further step."""
        self.target, choice = target, tunnel_choice.load(self._settings.data_dir)
        self._last_origin = (choice.lasting_origin or "the last run's") if choice.is_on else None
        self._follow(choice)
        try:
            yield
        finally:
            with self._switching:
                self._follow(TunnelChoice())
                self.target = None

    @property
    def program(self) -> str | None:
        return cloudflared.find(self._settings.cloudflared)

    @property
    def has_just_moved(self) -> bool:
        return self._moved_at is not None and self._steady() - self._moved_at < NEWS_SECONDS

    def choose(self, choice: TunnelChoice) -> None:
        """The same choice again changes nothing, so a double tap costs no address."""
        with self._switching:
            if self.target is None:
                raise ConflictError("tunnel_not_here")
            if choice.is_on and self.program is None:
                raise ConflictError("tunnel_program_missing")
            if choice != self.choice:
                tunnel_choice.save(self._settings.data_dir, choice)
                self._follow(choice)

    def _follow(self, choice: TunnelChoice) -> None:
        if self._keeper:
            self._stop.set()
            self._keeper.join()
        self._keeper, self._stop = None, threading.Event()
        self.choice = choice
        self.state = TunnelState(Stage.STARTING, choice.lasting_origin) if choice.is_on else TunnelState()
        if choice.is_on:
            self._keeper = threading.Thread(target=self._keep_going, name="tunnel", daemon=True)
            self._keeper.start()

    def _keep_going(self) -> None:
        failures = 0
        while not self._stop.is_set():
            failures = 0 if self._run_once() else failures + 1
            self._stop.wait(PAUSES_SECONDS[min(failures, len(PAUSES_SECONDS) - 1)])

    def _run_once(self) -> bool:
        """Whether it carried anything before it ended."""
        program, lasting = self.program, self.choice.lasting_origin
        if program is None or self.target is None:
            self.state = TunnelState(Stage.NO_PROGRAM, lasting)
            return False
        try:
            with closing(cloudflared.Run(program, self.target, self.choice.token)) as run:
                was_up = self._watch(run)
        except OSError as error:
            self.state = TunnelState(Stage.DOWN, lasting, str(error))
            return False
        if not self._stop.is_set():
            self.state = TunnelState(Stage.DOWN, lasting, run.complaint)
            logger.warning("The tunnel has ended, and is being started again. %s", run.complaint)
        return was_up

    def _watch(self, run: cloudflared.Run) -> bool:
        was_up, connected_at = False, self._steady()
        while not self._stop.wait(LOOK_SECONDS) and not run.has_ended:
            origin = self.choice.lasting_origin or run.quick_origin
            if origin and run.is_connected():
                if self._last_origin not in (None, origin):
                    self._moved_at = self._steady()
                was_up, connected_at, self._last_origin = True, self._steady(), origin
                self.state = TunnelState(Stage.UP, origin)
            elif self._steady() - connected_at > PATIENCE_SECONDS:
                break
            elif was_up or run.complaint:
                self.state = replace(self.state, stage=Stage.DOWN, complaint=run.complaint)
        return was_up
