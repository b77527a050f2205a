"""A dispute or a request from a round that has been published or voided since."""

from dataclasses import dataclass
from enum import StrEnum
from zlib import crc32

from app.models.access import Actor
from app.models.desk import Dispute
from app.models.sheet import Amendment


class Answer(StrEnum):
    ACCEPTED = "accepted"
    REFUSED = "refused"
    COUNTED = "counted"
    STRUCK = "struck"
    # Given after the publication.
    RESULT_STANDS = "result_stands"
    VOIDED = "voided"
    GAME_ENDED = "game_ended"


@dataclass(frozen=True, slots=True)
class Question:
    """It has a dispute, or else a request with its number on its team's sheet."""

    round: int
    by: Actor
    at: float
    note: str = ""
    dispute: Dispute | None = None
    team: str | None = None
    number: int = 0
    request: Amendment | None = None
    answer: Answer | None = None
    judge: Actor | None = None
    reply: str = ""

    @property
    def id(self) -> int:
        street = self.dispute and self.dispute.street
        return crc32(repr((self.round, str(self.by), self.at, self.note, street, self.team, self.number)).encode())
