"""What a marshal may know: the public view, everybody's number, and its own sightings."""

from collections.abc import Mapping
from dataclasses import dataclass

from app.models.access import Actor
from app.models.desk import Announcement
from app.models.game import Game
from app.services.views.public import PublicView, public_view
from app.services.views.teams.player import everybody


@dataclass(frozen=True, slots=True)
class MarshalView:
    public: PublicView
    me: Actor
    people: Mapping[str, list[str]]
    # By street: whom it has said that it saw in this round.
    seen: Mapping[str, frozenset[str]]
    announcements: tuple[Announcement, ...]
    organiser_phone: str


def marshal_view(game: Game, me: Actor, now: float) -> MarshalView:
    return MarshalView(
        public=public_view(game, now),
        me=me,
        people=everybody(game),
        seen={each.street: each.seen for each in game.play.sightings if (each.round, each.by) == (game.round, me)},
        announcements=tuple(game.announcements_for(None)),
        organiser_phone=game.setup.options.organiser_phone,
    )
