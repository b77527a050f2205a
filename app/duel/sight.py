"""What one seat, or a spectator, may know. Screens and bots get this and never the duel itself."""

from dataclasses import dataclass

from app.duel.cards import Robot
from app.duel.counting import Squad, Terms
from app.duel.state import Duel, Ending, Fight, Territory, Turn


@dataclass(frozen=True, slots=True)
class Sight:
    territories: tuple[Territory, ...]
    turn: Turn
    choices: tuple[int, ...]
    awaited: tuple[int, ...]
    # By seat, in hand and reserve together. Anybody could work it out from the fights.
    cards_left: tuple[int, ...]
    fights: tuple[Fight, ...]
    score: tuple[int, int]
    ending: Ending | None
    winner: int | None
    # The viewer's own; empty for a spectator.
    hand: tuple[Robot, ...]
    sealed: Squad

    def terms(self, side: int) -> Terms:
        return self.turn.terms(side, self.score)


def sight_of(duel: Duel, seat: int | None) -> Sight:
    return Sight(
        territories=duel.territories,
        turn=duel.turn,
        choices=duel.choices,
        awaited=duel.awaited,
        cards_left=tuple(len(player.hand) + len(player.reserve) for player in duel.players),
        fights=duel.fights,
        score=duel.score,
        ending=duel.ending,
        winner=duel.winner,
        hand=() if seat is None else duel.players[seat].hand,
        sealed=() if seat is None else duel.players[seat].sealed,
    )
