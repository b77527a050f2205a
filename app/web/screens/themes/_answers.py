"""What the library and a game both answer about a theme: its file, a picture, and a trial by bots."""

import json
import re
from base64 import b64decode
from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import replace
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Query, Request, Response
from sse_starlette import EventSourceResponse
from starlette.datastructures import FormData

from app.maps.balance import Trial
from app.models.theme import Variant
from app.refusals import InvalidError, NotFoundError, RefusalError
from app.services.boards.workshop import Workshop
from app.services.teams.assembling import MAX_PLAYERS, MAX_TEAMS, MIN_TEAMS
from app.services.themes import library
from app.services.themes.theme_file import file_of
from app.services.themes.trial import try_variant
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.error_answers import sentence
from app.web.render.templates import render
from app.web.screens.themes._context import with_house_rules
from app.web.screens.themes._editor import Subject, draft_in, finished, read
from app.words.names import Names
from app.words.verdict import verdict_in_words


def download(variant: Variant) -> Response:
    name = quote(re.sub(r"\W+", "-", variant.theme.title).strip("-") or "theme")
    headers = {"Content-Disposition": f"attachment; filename=theme.json; filename*=UTF-8''{name}-theme.json"}
    return Response(file_of(variant), headers=headers, media_type="application/json")


def picture_response(picture: str | None, audience: str) -> Response:
    """Its address is a digest of it, so it may be kept for good."""
    if picture is None:
        raise NotFoundError("no_such_page")
    headers = {"Cache-Control": f"{audience}, max-age=31536000, immutable"}
    return Response(b64decode(picture), headers=headers, media_type="image/webp")


def editors_picture(request: Request, subject: Subject, picture_id: str) -> Response:
    saved = subject.variant.theme.pictures
    pictures = (
        saved
        if picture_id in saved
        else library.uploaded_pictures(site_of(request).backend, subject.owner, [picture_id])
    )
    return picture_response(pictures.get(picture_id), "private")


def _trial(
    games: Annotated[int, Query(ge=1, le=1000)] = 100,
    teams: Annotated[int, Query(ge=MIN_TEAMS, le=MAX_TEAMS)] = 4,
    players: Annotated[int, Query(ge=1, le=MAX_PLAYERS)] = 8,
) -> Trial:
    return Trial(games, teams, players)


AskedTrial = Annotated[Trial, Depends(_trial)]


def try_out(request: Request, subject: Subject, form: FormData, trial: Trial) -> Response:
    """Of the form as it stands, saved or not. The stream's messages are JSON: `played`, then `report` or `refused`."""
    reading = read(request, subject, draft_in(form))
    if reading.faults:
        raise InvalidError("trial_with_faults", fault=reading.faults[0].text)
    variant = with_house_rules(finished(reading, subject), subject.game)
    town = variant.theme.on(subject.town)
    rules = replace(variant.rules, street_values=town.street_values)
    names = Names(language_of(request), rules=rules)
    steps = site_of(request).backend.one(Workshop).follow(try_variant, town.board, rules, trial)

    async def messages() -> AsyncIterator[str]:
        try:
            async with aclosing(steps):
                async for step in steps:
                    if isinstance(step, int):
                        yield json.dumps({"played": step})
                    else:
                        context = {"verdict": step, "town": town, "said": verdict_in_words(step, names)}
                        yield json.dumps({"report": render("themes/verdict.html", names.language, context)})
        except RefusalError as refusal:
            yield json.dumps({"refused": sentence(request, refusal)})

    return EventSourceResponse(messages(), sep="\n")
