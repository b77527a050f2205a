"""An ordinary game beside whatever else the server is doing: a projector, four captains and 32 players."""

import asyncio
import itertools
import re
import time
import zlib
from dataclasses import dataclass, field

from app.maps.board_file import demo_board
from app.rules.placement import Placement
from benchmarks.rig.clients import Client, Screen, open_screens
from benchmarks.rig.matches import Match

SAVE_EVERY_SECONDS = 0.1
_MOMENT = re.compile(rb'data-phase="(\w+)" data-round="(\d+)"')


class Watcher(Screen):
    """Reads as it goes, and keeps only when it first saw each phase of each round."""

    def __init__(self, request: bytes) -> None:
        super().__init__(request)
        self.first_saw: dict[tuple[str, int], float] = {}
        self._unread: bytes | None = None
        self._unpacker = zlib.decompressobj(wbits=31)

    def data_received(self, data: bytes) -> None:
        unread = data.partition(b"\r\n\r\n")[2] if self._unread is None else self._unread + data
        while (size := re.match(rb"([0-9a-f]+)\r\n", unread)) and len(unread) >= (
            end := size.end() + int(size[1], 16) + 2
        ):
            chunk, unread = unread[size.end() : end - 2], unread[end:]
            if found := _MOMENT.search(self._unpacker.decompress(chunk)):
                self.first_saw.setdefault((found[1].decode(), int(found[2])), time.time())
        self._unread = unread

    def has_state(self) -> bool:
        return bool(self.first_saw)

    def forget(self) -> None:
        """There is nothing to forget."""


@dataclass
class Bystander:
    match: Match
    screens: list[Watcher] = field(default_factory=list)
    # Each save's time.
    saves: list[float] = field(default_factory=list)
    refused: int = 0

    @classmethod
    async def start(cls, port: int, **settings: object) -> "Bystander":
        client = await Client.to(port)
        bystander = cls(await Match.create(client, **settings))
        client.close()
        return bystander

    async def watch(self, port: int) -> None:
        streams = self.match.streams(with_players=True)
        self.screens = await open_screens(port, streams, Watcher, are_settled=False)

    async def keep_saving(self, port: int, number: int = 1, until: float = float("inf")) -> None:
        """Its captains take turns, and each save moves a squad, so that players' phones have news too."""
        client, streets = await Client.to(port), sorted(demo_board().board.hub_streets)
        try:
            for turn, team in enumerate(itertools.cycle(self.match.team_tokens)):
                if time.time() >= until:
                    return
                street = streets[turn // len(self.match.team_tokens) % len(streets)]
                request = self.match.save(number, team, [Placement(f"{team}/1", "soldier", street)], None)
                sent = time.perf_counter()
                self.refused += (await client.send(request))[0] != 200
                self.saves.append(time.perf_counter() - sent)
                await asyncio.sleep(SAVE_EVERY_SECONDS)
        finally:
            client.close()

    def last_saw(self, phase: str, number: int) -> float:
        """Infinite while any screen has not."""
        return max(screen.first_saw.get((phase, number), float("inf")) for screen in self.screens)
