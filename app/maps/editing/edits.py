"""One edit as the editor sends it, and what it makes of a layout."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field, ValidationError

from app.maps.board_file import MAX_STREETS, Part, Point
from app.maps.editing import hub, joining, streets
from app.maps.editing.layout import Layout
from app.reading import Identifier, Name
from app.refusals import InvalidError

Given = TypeVar("Given")
Kind = Literal[
    "rename_board", "rename_hub", "outline_hub", "draw_street", "draw_square", "unjoin",
    "rename", "in_play", "teleport", "busy", "enters_hub", "move_spot", "split", "merge", "join", "make_hub",
    "rescale", "delete",
]  # fmt: skip


class Edit(Part):
    """Switches say what is wanted and not "the opposite", so that an edit sent twice does no harm."""

    kind: Kind
    street: Identifier | None = None
    others: tuple[Identifier, ...] = Field(default=(), max_length=2 * MAX_STREETS)
    name: Name | None = None
    on: bool = True
    points: tuple[Point, ...] = Field(default=(), max_length=500)
    metres: Annotated[float, Field(ge=5, le=5000)] | None = None
    # How near, in metres, a drawn end must come to something in order to meet it.
    reach: float = Field(default=12, ge=1, le=60)


def apply(layout: Layout, edit: Edit) -> Layout:
    """Whatever comes out can be stored and read again."""
    changed = _to_street(layout, edit.street, edit) if edit.street else _to_board(layout, edit)
    try:
        checked = Layout.model_validate(changed.model_dump(warnings=False))
    except ValidationError as error:
        raise InvalidError("edit_too_large") from error
    if len(checked.in_play) > MAX_STREETS:
        raise InvalidError("edit_too_large")
    if checked.is_playable:
        checked.as_board()
    return checked


def _to_board(layout: Layout, edit: Edit) -> Layout:
    match edit.kind:
        case "rename_board":
            return layout.changed(name=_need(edit.name, "name"))
        case "rename_hub":
            return layout.with_hub(name=_need(edit.name, "name"))
        case "outline_hub":
            return hub.outline_hub(layout, _need(edit.points, "points"), edit.reach)
        case "draw_street" | "draw_square":
            name = _need(edit.name, "name")
            return streets.draw(layout, name, edit.points, edit.reach, is_square=edit.kind == "draw_square")
        case "unjoin":
            return joining.unjoin(layout, _need(edit.points, "points")[0], edit.others)
    raise InvalidError("field_missing", field="street")


def _to_street(layout: Layout, street: str, edit: Edit) -> Layout:
    match edit.kind:
        case "rename":
            return layout.with_street(street, name=_need(edit.name, "name"))
        case "in_play":
            return streets.include(layout, street) if edit.on else streets.exclude(layout, street)
        case "teleport" | "busy":
            return layout.with_street(street, **{edit.kind: edit.on})
        case "enters_hub":
            return hub.set_entering(layout, street, edit.on)
        case "move_spot":
            return streets.move_spot(layout, street, _need(edit.points, "points")[0])
        case "split":
            return streets.split(layout, street, _need(edit.points, "points")[0])
        case "merge":
            return streets.merge(layout, street, _need(edit.others, "others")[0])
        case "join":
            return joining.join(layout, street, _need(edit.others, "others")[0], _need(edit.points, "points")[0])
        case "make_hub":
            return hub.make_hub(layout, street)
        case "rescale":
            return hub.rescale(layout, street, _need(edit.metres, "metres"))
        case "delete":
            return streets.delete(layout, street)
    return _to_board(layout, edit)


def _need(value: Given | None, field: str) -> Given:
    if not value:
        raise InvalidError("field_missing", field=field)
    return value
