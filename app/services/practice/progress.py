"""How far a captain's practice has come. The captain's phone keeps it, so it holds only small numbers."""

import base64
from enum import IntEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from app.services.teams.decks import MAX_CARDS

ROUNDS = 3
MOST_ATTEMPTS = 10_000
MOST_VERSIONS = 90_000

Index = Annotated[int, Field(ge=0)]
# The places of a player, a card, a street and the picked player in the practice's own lists.
Line = tuple[Index, Index, Index, Index | None]
Lines = Annotated[tuple[Line, ...], Field(max_length=MAX_CARDS)]


class Step(IntEnum):
    PLANNING = 0
    SAVED = 1
    FOUGHT = 2
    REPORTED = 3


class Progress(BaseModel):
    model_config = ConfigDict(frozen=True)

    # Of the set-up that it was played on.
    edition: int = 0
    attempt: int = Field(default=0, ge=0, lt=MOST_ATTEMPTS)
    published: tuple[Lines, ...] = Field(default=(), max_length=ROUNDS)
    # The rest is of the open round.
    lines: Lines = ()
    step: Step = Step.PLANNING
    version: int = Field(default=0, ge=0, le=MOST_VERSIONS)
    saved_at: int = Field(default=0, ge=0, lt=10**10)

    @classmethod
    def from_text(cls, text: str) -> "Progress":
        """Whatever cannot be read is a practice that has not begun."""
        try:
            return cls.model_validate_json(base64.urlsafe_b64decode(text))
        except ValueError:
            return cls()

    def as_text(self) -> str:
        return base64.urlsafe_b64encode(self.model_dump_json().encode()).decode()

    def afresh(self, edition: int) -> "Progress":
        return Progress(edition=edition, attempt=(self.attempt + 1) % MOST_ATTEMPTS)

    def but(self, **changes: object) -> "Progress":
        return self.model_copy(update=changes)
