"""Who may stand where (M2 to M5). The phone, the server, the bots and the resolver all ask here."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from app.rules.board import Board
from app.rules.house_rules import Event, Rules
from app.rules.placement import Placement
from app.rules.ranks import Rank, rank_of
from app.rules.state import State


class Forbidden(StrEnum):
    """M5, in the order in which the reasons apply."""

    BENCHED = "benched"
    CLOSED = "closed"
    CUT_OFF = "cut_off"
    OUT_OF_REACH = "out_of_reach"
    RESTING = "resting"
    TOO_FAR = "too_far"


@dataclass(frozen=True, slots=True)
class Reach:
    """One team's possibilities on the map as it stood when the round began."""

    board: Board
    rules: Rules
    state: State
    team: str
    owned: frozenset[str]
    connected: frozenset[str]
    in_reach: frozenset[str]

    @classmethod
    def of(cls, board: Board, rules: Rules, state: State, team: str) -> "Reach":
        owned = state.streets_of(team)
        connected = board.connected(owned)
        in_reach = board.hub_streets.union(connected, *(board.neighbours[street] for street in connected))
        return cls(board, rules, state, team, owned, connected, in_reach)

    def why_not(self, card: str, street: str, *, with_mole: bool = False) -> Forbidden | None:
        """Why this card may not stand there, whoever carries it. `with_mole`: the team's Mole stands there too."""
        rank = rank_of(card)
        defends = street in self.owned
        if street in self.board.closed:
            return Forbidden.CLOSED
        if defends and street not in self.connected:
            return Forbidden.CUT_OFF
        if street not in self.in_reach and not self._can_tunnel(rank, street, with_mole):
            return Forbidden.OUT_OF_REACH
        if rank is Rank.KAMIKAZE and not defends and f"{self.team}/{card}" in self.state.resting:
            return Forbidden.RESTING
        if rank is Rank.BOULDER and not self._can_roll(card, street):
            return Forbidden.TOO_FAR
        return None

    def streets_for(self, card: str) -> list[str]:
        return [street for street in self.board.streets if self.why_not(card, street) is None]

    def ignored(self, placements: Sequence[Placement]) -> dict[str, Forbidden]:
        """M5: those of the team's players who stand where they may not, each with the reason."""
        benched = self.state.benched
        tunnels = {each.street for each in placements if each.rank is Rank.MOLE and each.player not in benched}
        reasons = {
            each.player: Forbidden.BENCHED
            if each.player in benched
            else self.why_not(each.card, each.street, with_mole=each.street in tunnels)
            for each in placements
        }
        return {player: reason for player, reason in reasons.items() if reason}

    def _can_tunnel(self, rank: Rank, street: str, with_mole: bool) -> bool:
        """X1, X2."""
        digs = rank is Rank.MOLE or (with_mole and self.rules.mole_leads_squad)
        return digs and street not in self.board.teleports

    def _can_roll(self, card: str, street: str) -> bool:
        """O1, E3."""
        if self.rules.event_in(self.state.round) is Event.ROLLING_STONES:
            return True
        return self.board.is_one_step(self.state.boulders.get(f"{self.team}/{card}"), street)
