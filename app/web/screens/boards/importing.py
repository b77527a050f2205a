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

from app.maps.drawing.lettering import text_width
from app.maps.editing.layout import Workpiece
from app.maps.importing import LARGEST_RADIUS, SMALLEST_RADIUS, Options
from app.maps.importing.features import METRES_PER_DEGREE
from app.maps.importing.formats import check_file_size
from app.maps.uploads import Tracing, examine, make_workpiece
from app.reading import Name
from app.refusals import InvalidError, StorageError
from app.services.boards.library import add_board
from app.services.boards.workshop import Workshop
from app.web.auth.roles import Organiser, request_key
from app.web.http.site import site_of
from app.web.render.templates import page
from app.web.screens.boards._paths import LIBRARY, editor_path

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

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in fields.items() if str(value).strip()}

    def for_making(self) -> Options | Tracing:
        if self.hub is None:
            raise InvalidError("hub_not_chosen")
        if self.step == "trace":
            return Tracing(self.name or self.hub, self.hub, self.metres)
        at = None if self.lat is None or self.lon is None else (self.lat, self.lon)
        longest = math.inf if self.longest is None else self.longest
        return Options(self.hub, at, self.radius, self.shortest, longest, self.name, self.is_hub_invented)


@router.post("/import")
async def import_file(request: Request, owner: Organiser, answers: Annotated[Answers, Query()]) -> Response:
    """The body is the file itself. The answer is the next form, or 201 with the new board's address."""
    backend = site_of(request).backend
    workshop = backend.one(Workshop)
    async with _received(request) as file:
        try:
            if answers.step == "examine":
                found = await workshop.run(examine, file)
            else:
                found = await workshop.run(make_workpiece, file, answers.for_making())
        except InvalidError as refusal:
            if refusal.code == "hub_ambiguous":
                raise InvalidError("hub_shared", name=answers.hub) from None
            raise
    if isinstance(found, Workpiece):
        board_id = await run_in_threadpool(add_board, backend, found, owner, request_key(request))
        return JSONResponse({"id": board_id}, 201, {"Location": editor_path(board_id)})
    if found is None:
        return page(request, "boards/tracing.html")
    context = {"radii": (SMALLEST_RADIUS, LARGEST_RADIUS), "degree": METRES_PER_DEGREE, "text_width": text_width}
    return page(request, "boards/hub_picker.html", {"found": found, **context})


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
