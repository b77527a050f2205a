"""The closing ceremony of a game with hidden scores."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.models.game import Game
from app.services.desk.ceremony import reveal_place
from app.services.views.public import public_view
from app.web.api._shapes import PROBLEMS
from app.web.auth.roles import ApiReferee

router = APIRouter(prefix="/api/v1/games/{game_id}/ceremony", responses=PROBLEMS)


class Standing(BaseModel):
    team: str
    place: int
    score: int


class Ceremony(BaseModel):
    revealed: list[Standing] = Field(description="What the public now knows, best first.")
    next_step: int | None = Field(description="Null once every place is revealed.")


@router.post("/steps/{step}")
def reveal(call: ApiReferee, step: int) -> Ceremony:
    """Step 1 reveals the last place, step 2 the one above it, and so on. A repeat changes nothing."""
    return _ceremony(reveal_place(call, step), call.backend.now())


def _ceremony(game: Game, now: float) -> Ceremony:
    revealed = [
        Standing(team=team.id, place=team.place, score=team.score)
        for team in public_view(game, now).standings
        if team.place is not None and team.score is not None
    ]
    return Ceremony(revealed=revealed, next_step=game.play.revealed + 1 if len(revealed) < len(game.teams) else None)
