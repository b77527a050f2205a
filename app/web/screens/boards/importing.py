"""Brings a file into the library. The browser sends it once to be examined, and again with the organiser's answers."""

import math
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, model_validator
from starlette.concurrency import run_in_threadpool

from app.maps.checks import streets_needed
from app.maps.drawing.lettering import text_width
from app.maps.editing.layout import Workpiece
from app.maps.geometry import XY
from app.maps.importing import LARGEST_RADIUS, SMALLEST_RADIUS, Options
from app.maps.importing.enlarging import TooSmall
from app.maps.importing.features import METRES_PER_DEGREE
from app.maps.importing.formats import check_file_size
from app.maps.importing.overview import Overview
from app.maps.uploads import Tracing, examine, make_for_teams, make_workpiece
from app.reading import Name
from app.refusals import InvalidError, StorageError
from app.services.boards.library import add_board
from app.services.boards.workshop import Workshop
from app.web.auth.roles import Organiser, request_key
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.templates import page
from app.web.screens.boards._paths import LIBRARY, editor_path
from app.words.boards import path_words

router = APIRouter(prefix=LIBRARY)


class Answers(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    step: Literal["examine", "import", "trace"] = "examine"
    name: Name | None = None
    hub: Name | None = None
    lat: float | None = None
    lon: float | None = None
    is_hub_invented: bool = False
    radius: float = 400
    shortest: float = 30
    longest: float | None = None
    metres: float = Field(default=800, ge=100, le=10_000)
    paths: bool = False
    # Given, a board that is too small for them is held back for a question.
    teams: int | None = Field(default=None, ge=2, le=8)
    # As far as the map data reaches.
    largest_radius: int = Field(default=LARGEST_RADIUS, ge=SMALLEST_RADIUS, le=LARGEST_RADIUS)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in fields.items() if str(value).strip()}

    @property
    def centre(self) -> XY | None:
        if self.lat is None or self.lon is None or abs(self.lat) > 85 or abs(self.lon) > 180:
            return None
        return self.lon, self.lat

    def for_making(self, language: str = "en") -> Options | Tracing:
        if self.hub is None:
            raise InvalidError("hub_not_chosen")
        if self.step == "trace":
            return Tracing(self.name or self.hub, self.hub, self.metres)
        at = None if self.lat is None or self.lon is None else (self.lat, self.lon)
        longest = math.inf if self.longest is None else self.longest
        words = path_words(language) if self.paths else None
        return Options(self.hub, at, self.radius, self.shortest, longest, self.name, self.is_hub_invented, words)


@router.post("/import")
async def import_file(request: Request, owner: Organiser, answers: Annotated[Answers, Query()]) -> Response:
    """The body is the file itself. The answer is the next form, or 201 with the new board's address."""
    backend = site_of(request).backend
    async with _received(request) as file:
        try:
            found = await _work(backend.one(Workshop), file, answers, language_of(request))
        except InvalidError as refusal:
            if refusal.code == "hub_ambiguous":
                raise InvalidError("hub_shared", name=answers.hub) from None
            if refusal.code == "map_without_streets" and answers.step == "examine" and answers.centre:
                raise InvalidError("place_without_streets") from None
            raise
    if isinstance(found, Workpiece):
        board_id = await run_in_threadpool(add_board, backend, found, owner, request_key(request))
        return JSONResponse({"id": board_id}, 201, {"Location": editor_path(board_id)})
    if found is None:
        return page(request, "boards/tracing.html")
    if isinstance(found, TooSmall):
        return _ask_about_size(request, found, answers.teams or 0)
    context = {
        "radii": (SMALLEST_RADIUS, answers.largest_radius),
        "degree": METRES_PER_DEGREE,
        "text_width": text_width,
    }
    return page(request, "boards/hub_picker.html", {"found": found, "is_centred": bool(answers.centre), **context})


async def _work(
    workshop: Workshop, file: Path, answers: Answers, language: str
) -> Workpiece | Overview | TooSmall | None:
    if answers.step == "examine":
        return await workshop.run(examine, file, answers.centre)
    options = answers.for_making(language)
    if isinstance(options, Options) and answers.teams and not answers.paths:
        return await workshop.run(
            make_for_teams, file, options, answers.teams, path_words(language), answers.largest_radius
        )
    return await workshop.run(make_workpiece, file, options)


def _ask_about_size(request: Request, small: TooSmall, teams: int) -> Response:
    needed = streets_needed(teams)
    # Enough streets, and then the shortest runs.
    best = max(small.offers, key=lambda offer: (min(offer.streets, needed), -offer.radius))
    return page(request, "boards/too_small.html", {"small": small, "teams": teams, "needed": needed, "best": best})


@asynccontextmanager
async def _received(request: Request) -> AsyncIterator[Path]:
    """The body in a temporary file, so that the server's own memory never holds a city."""
    declared = request.headers.get("content-length", "")
    check_file_size(int(declared) if declared.isdecimal() else 0)
    with tempfile.TemporaryDirectory(prefix="street-capture-", ignore_cleanup_errors=True) as folder:
        file = Path(folder) / "upload"
        try:
            with file.open("wb") as sink:
                async for chunk in request.stream():
                    check_file_size(sink.tell() + len(chunk))
                    await run_in_threadpool(sink.write, chunk)
        except OSError as error:
            raise StorageError("unwritable_file", file=str(file), cause=error.strerror) from error
        yield file
