"""The organiser issues links to more referees, and to marshals."""

from typing import Literal

from pydantic import BaseModel, Field

from app.models.access import Role
from app.reading import ShortName
from app.services.access import links
from app.services.core.input_shapes import Input
from app.web.api._shapes import game_router
from app.web.auth.roles import ApiGameOrganiser

router = game_router()


class Adult(Input):
    role: Literal["marshal", "referee"]
    name: ShortName = Field(description="For the log. The same role and name again give the same link.")


class Issued(BaseModel):
    seat: str
    token: str
    code: str


@router.post("/links", status_code=201)
def issue(call: ApiGameOrganiser, body: Adult) -> Issued:
    """Needs the key of the game's organiser."""
    access = links.issue(call, Role(body.role), body.name)
    return Issued(seat=access.actor.seat, token=access.token, code=access.code)
