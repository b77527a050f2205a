"""Many games with their screens open, which all fight and publish at the same moment."""

import asyncio
import time
from dataclasses import dataclass

from benchmarks.rig.clients import Client, Screen, in_batches, last_shown, open_screens, settle
from benchmarks.rig.matches import Match, Plans

FOUGHT = b'data-phase="reporting"'


@dataclass(frozen=True)
class Crowd:
    matches: list[Match]
    desks: list[Client]
    screens: list[Screen]

    @classmethod
    async def gather(cls, port: int, games: int, *, with_players: bool = False, **settings: object) -> "Crowd":
        """Each game has a projector and four captains' phones, and perhaps 32 players' too."""
        desks = await in_batches(lambda: Client.to(port) for _ in range(games))
        matches = [await Match.create(desk, **settings) for desk in desks]
        streams = [stream for match in matches for stream in match.streams(with_players=with_players)]
        return cls(matches, desks, await open_screens(port, streams))

    async def fight(self, number: int, plans: Plans) -> list[bytes]:
        """Once every screen shows it: the requests that the desks' Publish buttons then send."""
        pairs = zip(self.matches, self.desks, strict=True)
        presses = await asyncio.gather(*(match.fight(desk, number, plans) for match, desk in pairs))
        await last_shown(self.screens, FOUGHT)
        return presses

    async def publish(self, number: int, presses: list[bytes]) -> float:
        """Seconds from pressing all the buttons at once until the last screen has the results."""
        await settle(self.screens)
        began = time.perf_counter()
        await asyncio.gather(*map(Client.succeed, self.desks, presses))
        return await last_shown(self.screens, b'data-round="%d"' % (number + 1)) - began

    def leave(self) -> None:
        for screen in self.screens:
            screen.transport.close()
        for desk in self.desks:
            desk.close()
