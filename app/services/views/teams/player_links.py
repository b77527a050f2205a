"""Which of a team's children have opened their own page. A link itself is shown only on request, which is logged."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.models.access import Role
from app.models.game import Game
from app.models.setup import Player
from app.services.access.tokens import held_now
from app.services.desk.troop.safety import people_out


@dataclass(frozen=True, slots=True)
class PlayerLinksView:
    colour: str
    has_joined: Mapping[Player, bool]


def player_links_view(game: Game, team_id: str) -> PlayerLinksView:
    joined = {each.actor.seat for each in held_now(game) if each.actor.role is Role.PLAYER and each.joined_at}
    return PlayerLinksView(game.team(team_id).colour, {each: each.id in joined for each in people_out(game, team_id)})
