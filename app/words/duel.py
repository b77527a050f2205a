"""The duel's cards and seats in a person's language."""

from dataclasses import dataclass

from app.duel.cards import Colour, Effect, Faction, Mission, Name, Target
from app.duel.state import side_of
from app.words.catalogue import N_, translations

COLOURS = {
    Colour.PURPLE: N_("close combat"),
    Colour.GREEN: N_("toxic protection"),
    Colour.YELLOW: N_("rough terrain"),
    Colour.BLUE: N_("open field"),
}
TARGETS = {
    Target.EVERYONE: N_("Both sides"),
    Target.CHOOSER: N_("The side that chooses"),
    Target.DEFENDER: N_("The side that does not choose"),
    Target.BEHIND: N_("The side with fewer territories"),
}
EFFECTS = {
    Effect.BONUS: N_("%(who)s: +%(amount)s to the total."),
    Effect.COLOUR_BONUS: N_("%(who)s: +%(amount)s for each robot that has %(colour)s."),
    Effect.LONE_BONUS: N_("%(who)s: +%(amount)s for a robot that a player sends alone."),
    Effect.ONE_ROBOT: N_("%(who)s: only one robot for each player."),
    Effect.LOW_POWERS: N_("%(who)s: every robot counts its low power."),
    Effect.HIGH_POWERS: N_("%(who)s: every robot counts its high power."),
    Effect.ANY_COLOUR: N_("%(who)s: one of the territory’s colours is enough for the high power."),
    Effect.EXTRA_COLOUR: N_("%(who)s: the high power also takes %(colour)s."),
}


@dataclass(frozen=True, slots=True)
class DuelWords:
    language: str
    factions: tuple[Faction, ...]
    seats: int = 2

    def name(self, name: Name) -> str:
        return name.cs if self.language == "cs" else name.en

    def side(self, side: int) -> str:
        return self.name(self.factions[side].name)

    def seat(self, seat: int) -> str:
        """Players have no names: a seat is its faction, and a number if it has a partner."""
        faction = self.side(side_of(seat))
        return faction if self.seats == 2 else f"{faction} {seat // 2 + 1}"

    def seats_listed(self, seats: tuple[int, ...]) -> str:
        return ", ".join(map(self.seat, seats))

    def colour(self, colour: Colour) -> str:
        return self._say(COLOURS[colour])

    @staticmethod
    def in_order(colours: frozenset[Colour] = frozenset(Colour)) -> list[Colour]:
        return [colour for colour in Colour if colour in colours]

    def mission(self, mission: Mission) -> str:
        target = mission.target
        who = self._say(TARGETS[target]) if target in TARGETS else self.side(int(target is Target.B))
        colour = mission.colour and self.colour(mission.colour)
        return self._say(EFFECTS[mission.effect]) % {"who": who, "amount": mission.amount, "colour": colour}

    def _say(self, message: str) -> str:
        return translations(self.language).gettext(message)
