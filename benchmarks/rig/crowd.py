"""Many games with their screens open, which all fight and publish at the same moment."""

import asyncio
import time
from dataclasses import dataclass

from benchmarks.rig.clients import Client, Screen, in_batches, last_shown, open_screens, settle
from benchmarks.rig.matches import Match, Plans

RUSH_SECONDS = 5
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
        """The games save and fight within a few seconds. Once every screen shows that: the desks' Publish requests."""

        async def fight(place: int) -> bytes:
            await asyncio.sleep(RUSH_SECONDS * place / len(self.matches))
            return await self.matches[place].fight(self.desks[place], number, plans)

        presses = await asyncio.gather(*map(fight, range(len(self.matches))))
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
