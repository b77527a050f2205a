"""Who may stand where (M2 to M5). The phone, the server, the bots and the resolver all ask here."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.rules.abilities import ABILITIES
from app.rules.abilities.tunnels import can_tunnel_to, leads
from app.rules.board import Board
from app.rules.house_rules import Rules
from app.rules.placement import Placement
from app.rules.ranks import rank_of
from app.rules.reasons import Forbidden as Forbidden
from app.rules.state import State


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
        return cls(board, rules.in_round(state.round), state, team, owned, connected, in_reach)

    def is_open(self, street: str) -> bool:
        """M3, M4: whether a card with no ability may stand there."""
        is_cut_off = street in self.owned and street not in self.connected
        return street in self.in_reach and not is_cut_off and street not in self.board.closed

    def why_not(self, card: str, street: str, *, with_mole: bool = False) -> Forbidden | None:
        """Why this card may not stand there, whoever carries it. `with_mole`: a team-mate has tunnelled there."""
        if street in self.board.closed:
            return Forbidden.CLOSED
        if street in self.owned and street not in self.connected:
            return Forbidden.CUT_OFF
        abilities = self.rules.ranks[rank_of(card)].abilities
        if street not in self.in_reach and not self._gets_beyond(abilities, street, with_mole):
            return Forbidden.OUT_OF_REACH
        for ability in abilities:
            if (forbids := ABILITIES[ability].forbids) and (reason := forbids(self, card, street)):
                return reason
        return None

    def streets_for(self, card: str) -> list[str]:
        return [street for street in self.board.streets if self.why_not(card, street) is None]

    def ignored(self, placements: Sequence[Placement]) -> dict[str, Forbidden]:
        """M5: those of the team's players who stand where they may not, each with the reason."""
        benched = self.state.benched
        tunnels = self._tunnels(placements) if self.rules.mole_leads_squad else ()
        reasons = {
            each.player: Forbidden.BENCHED
            if each.player in benched
            else self.why_not(each.card, each.street, with_mole=each.street in tunnels)
            for each in placements
        }
        return {player: reason for player, reason in reasons.items() if reason}

    def _tunnels(self, placements: Sequence[Placement]) -> set[str]:
        """X2, R3: only a card that is not ignored leads anybody."""
        leaders = (each for each in placements if leads(self.rules, each.card))
        free = (each for each in leaders if each.player not in self.state.benched)
        return {each.street for each in free if self.why_not(each.card, each.street) is None}

    def _gets_beyond(self, abilities: tuple[str, ...], street: str, is_led: bool) -> bool:
        for ability in abilities:
            if (reaches := ABILITIES[ability].reaches) and reaches(self, street):
                return True
        return is_led and self.rules.mole_leads_squad and can_tunnel_to(self, street)
