"""A referee changes teams, reissues links and makes announcements."""

from typing import Literal

from pydantic import BaseModel, Field

from app.models.access import Actor, Role
from app.reading import Identifier, Sentence, ShortName
from app.services.access import links
from app.services.core.input_shapes import Input
from app.services.desk import announcements
from app.services.desk.troop import people
from app.web.api._shapes import GameState, answer, game_router
from app.web.auth.roles import ApiReferee

router = game_router()


class Arrival(Input):
    team: Identifier
    rank: Identifier | None = Field(default=None, description="Gives the team a new card too.")


class Newcomer(Arrival):
    name: ShortName


class Transfer(Arrival):
    player: Identifier


class Leaver(Input):
    player: Identifier


class NewCard(Input):
    team: Identifier
    rank: Identifier


class OldCard(Input):
    team: Identifier
    card: Identifier


class Holder(Input):
    role: Literal["captain", "referee", "player", "marshal"]
    seat: Identifier = Field(description="A team's or a player's id, or a referee's or a marshal's number.")


class Link(BaseModel):
    token: str
    code: str


class Message(Input):
    text: Sentence
    team: Identifier | None = Field(default=None, description="Everyone, the projector included, if left out.")


@router.post("/players/join", response_model_exclude_unset=True)
def join(call: ApiReferee, body: Newcomer) -> GameState:
    """Like all changes of players and cards, from the first round that has not been fought."""
    return answer(call, people.add_player(call, body.team, body.name, body.rank))


@router.post("/players/leave", response_model_exclude_unset=True)
def leave(call: ApiReferee, body: Leaver) -> GameState:
    """The player's card stays with the team."""
    return answer(call, people.remove_player(call, body.player))


@router.post("/players/return", response_model_exclude_unset=True)
def bring_back(call: ApiReferee, body: Leaver) -> GameState:
    """Undoes a leave. The player keeps their number."""
    return answer(call, people.bring_back(call, body.player))


@router.post("/players/move", response_model_exclude_unset=True)
def move(call: ApiReferee, body: Transfer) -> GameState:
    """The player gets the new team's next number, and keeps any ban."""
    return answer(call, people.move_player(call, body.player, body.team, body.rank))


@router.post("/cards/add", response_model_exclude_unset=True)
def add_card(call: ApiReferee, body: NewCard) -> GameState:
    """Send an `Idempotency-Key` header, so that a resend counts once."""
    return answer(call, people.add_card(call, body.team, body.rank))


@router.post("/cards/retire", response_model_exclude_unset=True)
def retire_card(call: ApiReferee, body: OldCard) -> GameState:
    """It leaves any placement that was saved with it."""
    return answer(call, people.retire_card(call, body.team, body.card))


@router.post("/links/reissue")
def reissue(call: ApiReferee, body: Holder) -> Link:
    """Ends the old token and typed code."""
    access = links.reissue(call, Actor(Role(body.role), body.seat))
    return Link(token=access.token, code=access.code)


@router.post("/announcements", response_model_exclude_unset=True)
def announce(call: ApiReferee, body: Message) -> GameState:
    """It stands until it is withdrawn. With no `Idempotency-Key`, the same again within ten seconds is a resend."""
    return answer(call, announcements.announce(call, body.text, body.team))


@router.delete("/announcements/{number}", response_model_exclude_unset=True)
def withdraw(call: ApiReferee, number: int) -> GameState:
    """Takes an announcement off the screens."""
    return answer(call, announcements.withdraw(call, number))
