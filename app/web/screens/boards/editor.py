"""The editor. Every request is answered with the whole workbench as it then stands."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from app.maps.checks import Finding, check_board, check_size
from app.maps.editing import bench
from app.maps.editing.edits import Edit
from app.maps.editing.hub import length_of
from app.maps.editing.remedies import MOST_EDITS
from app.services.boards import library
from app.services.boards.editing import edit_board, open_board, step_board
from app.web.auth.roles import Organiser
from app.web.http.heavy_work import ONE_AT_A_TIME
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.templates import page
from app.web.screens.boards._paths import LIBRARY, editor_path
from app.words.boards import LEFT_OUT, say_finding

router = APIRouter(prefix=LIBRARY + "/{board_id}", dependencies=[ONE_AT_A_TIME])


class Desk(BaseModel):
    """What the organiser has selected, and the game that the board is checked for."""

    street: str = ""
    teams: int = Field(default=4, ge=2, le=8)
    minutes: int = Field(default=5, ge=1, le=60)
    round_minutes: int = Field(default=15, ge=1, le=240)


class Step(BaseModel):
    revision: int


class Change(Step):
    edit: Edit
    # Made with it, and undone with it.
    more: tuple[Edit, ...] = Field(default=(), max_length=MOST_EDITS)


AtDesk = Annotated[Desk, Query()]


@router.get("")
def editor_page(request: Request, board_id: str, owner: Organiser, desk: AtDesk) -> Response:
    context = _workbench(request, board_id, owner, desk)
    backdrop = library.load_backdrop(site_of(request).backend, board_id, owner)
    return page(request, "boards/editor.html", {**context, "scenery": bench.scenery_of(backdrop)})


@router.get("/workbench")
def workbench(request: Request, board_id: str, owner: Organiser, desk: AtDesk) -> Response:
    return page(request, "boards/workbench.html", _workbench(request, board_id, owner, desk))


@router.post("/edits")
def edit(request: Request, board_id: str, owner: Organiser, desk: AtDesk, change: Change) -> Response:
    made = edit_board(site_of(request).backend, board_id, owner, change.revision, change.edit, change.more)
    if made and change.edit.kind == "split" and not change.more:
        desk.street = made
    return workbench(request, board_id, owner, desk)


@router.post("/undo")
def undo(request: Request, board_id: str, owner: Organiser, desk: AtDesk, step: Step) -> Response:
    step_board(site_of(request).backend, board_id, owner, step.revision, -1)
    return workbench(request, board_id, owner, desk)


@router.post("/redo")
def redo(request: Request, board_id: str, owner: Organiser, desk: AtDesk, step: Step) -> Response:
    step_board(site_of(request).backend, board_id, owner, step.revision, 1)
    return workbench(request, board_id, owner, desk)


def _workbench(request: Request, board_id: str, owner: str, desk: Desk) -> dict[str, object]:
    board = open_board(site_of(request).backend, board_id, owner)
    layout, town = board.layout, board.layout.as_draft()
    findings = check_board(town, desk.teams, desk.minutes * 60, desk.round_minutes * 60) + check_size(town, desk.teams)
    if closed := tuple(
        each.street
        for each in layout.omissions
        if each.why == "private" and each.street and each.street in layout.in_play
    ):
        findings.append(Finding("closed_ways", closed))
    chosen = next((street for street in layout.streets if street.id == desk.street), None)
    return {
        "board": board,
        "layout": layout,
        "address": editor_path(board.id),
        "library": LIBRARY,
        "desk": desk,
        "bench": bench,
        "names": {street.id: street.name for street in layout.streets},
        "junctions": town.junctions,
        "findings": [(finding, say_finding(finding, language_of(request))) for finding in findings],
        "reasons": LEFT_OUT,
        "chosen": chosen,
        "length": round(length_of(chosen)) if chosen and not layout.schematic else 0,
        "neighbours": town.board.neighbours.get(desk.street, frozenset()),
    }
