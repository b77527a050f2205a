"""Types of the fields that the pages' forms send."""

from typing import Annotated

from fastapi import Depends, Form

from app.reading import SENTENCE_LENGTH, tidy
from app.refusals import InvalidError
from app.rules.placement import Placement

Text = Annotated[str, Form()]
Texts = Annotated[list[str], Form(default_factory=list)]
Number = Annotated[int, Form()]
Flag = Annotated[bool, Form()]


def sentence(typed: str, field: str, limit: int = SENTENCE_LENGTH) -> str:
    text = str(tidy(typed))
    if len(text) > limit:
        raise InvalidError("field_too_long", field=field, limit=limit)
    return text


async def _note(note: Text = "") -> str:
    return sentence(note, "note")


async def _reason(reason: Text = "") -> str:
    if not tidy(reason):
        raise InvalidError("reason_missing")
    return sentence(reason, "reason")


async def _slip(players: Texts, cards: Texts, streets: Texts, picks: Texts) -> list[Placement]:
    lines = zip(players, cards, streets, picks or [""] * len(players), strict=False)
    placements = [Placement(player, card, street, pick or None) for player, card, street, pick in lines if street]
    for line in placements:
        if not line.card:
            raise InvalidError("card_missing", player=line.player)
    return placements


async def _squad_slip(players: Texts, cards: Texts, picks: Texts, here: Texts, street: Text) -> list[Placement]:
    return await _slip(players, cards, [street if player in here else "" for player in players], picks)


Note = Annotated[str, Depends(_note)]
Reason = Annotated[str, Depends(_reason)]
Slip = Annotated[list[Placement], Depends(_slip)]
SquadSlip = Annotated[list[Placement], Depends(_squad_slip)]
