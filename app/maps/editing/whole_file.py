"""A board's file with what only the editor needs, under a key that every other reader passes over."""

import json
from base64 import b64encode

from pydantic import Base64Bytes, Field

from app.maps.board_file import MAX_STREETS, Junction, Part, Street, read_board
from app.maps.editing.layout import Layout, Omission, PictureFrame, Workpiece
from app.maps.editing.starting import from_board
from app.maps.pictures import read_picture
from app.reading import Identifier, decode_text, parse_json, validate


class _Editor(Part):
    left_out: tuple[Street, ...] = Field(default=(), max_length=MAX_STREETS * 2)
    # Those of the hub's streets and of the junctions that have a left-out street.
    hub_streets: tuple[Identifier, ...] = ()
    junctions: tuple[Junction, ...] = Field(default=(), max_length=MAX_STREETS * 10)
    omissions: tuple[Omission, ...] = ()
    frame: PictureFrame | None = None
    jpeg: Base64Bytes | None = None


class _File(Part):
    editor: _Editor = _Editor()


def write_whole(piece: Workpiece) -> str:
    layout, excluded = piece.layout, set(piece.layout.excluded)
    editor = _Editor(
        left_out=tuple(street for street in layout.streets if street.id in excluded),
        hub_streets=tuple(street for street in layout.hub.streets if street in excluded),
        junctions=tuple(junction for junction in layout.junctions if excluded.intersection(junction.streets)),
        omissions=layout.omissions,
        frame=layout.picture,
    ).model_dump(mode="json", exclude_defaults=True)
    if piece.picture:
        editor["jpeg"] = b64encode(piece.picture).decode()
    town = layout.as_board(piece.backdrop).model_dump(mode="json", exclude_none=True)
    return json.dumps(town | ({"editor": editor} if editor else {}), ensure_ascii=False, separators=(",", ":")) + "\n"


def read_whole(raw: bytes) -> Workpiece:
    """Where the board's own keys were changed by hand, they win."""
    piece = from_board(read_board(raw))
    editor, layout = validate(_File, parse_json(decode_text(raw))).editor, piece.layout
    left_out = {
        each.id: each for each in editor.left_out if each.id not in layout.in_play and (each.lines or each.area)
    }
    known = layout.in_play.keys() | left_out.keys()
    junctions = [junction for junction in editor.junctions if junction.at and known.issuperset(junction.streets)]
    shown = set(map(layout.playing, junctions))
    picture = read_picture(editor.jpeg).jpeg if editor.jpeg and editor.frame else None
    entering = (street for street in editor.hub_streets if street in left_out)
    layout = layout.with_hub(streets=(*layout.hub.streets, *entering)).changed(
        streets=(*layout.streets, *left_out.values()),
        junctions=(*(junction for junction in layout.junctions if junction not in shown), *junctions),
        excluded=tuple(left_out),
        omissions=tuple(each for each in editor.omissions if each.street is None or each.street in known),
        picture=editor.frame if picture else None,
    )
    return Workpiece(validate(Layout, layout.model_dump()), piece.backdrop, picture)
