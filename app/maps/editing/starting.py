"""The ways in which a board enters the editor."""

from app.maps.board_file import BoardFile
from app.maps.drawing.schematic import with_geometry
from app.maps.editing.layout import Layout, LooseHub, Omission, PictureFrame, Workpiece
from app.maps.ground import course_of, place_of, to_xy
from app.maps.importing import Imported
from app.maps.pictures import Picture


def from_board(town: BoardFile) -> Workpiece:
    drawn = with_geometry(town)
    courses = {street.id: course_of(street) for street in drawn.streets}
    layout = Layout(
        name=town.name,
        credit=town.credit,
        origin=drawn.origin,
        schematic=not town.is_to_scale,
        hub=LooseHub(name=town.hub.name, streets=tuple(dict.fromkeys(town.hub.streets)), area=drawn.hub.area),
        streets=drawn.streets,
        junctions=tuple(each.model_copy(update={"at": to_xy(place_of(each, courses))}) for each in drawn.junctions),
    )
    return Workpiece(layout, drawn.backdrop)


def from_import(imported: Imported) -> Workpiece:
    """What was left out waits out of play."""
    piece = from_board(imported.town)
    spare = tuple(street for street, _ in imported.spare)
    omissions = [Omission(name=street.name, why=why.value, street=street.id) for street, why in imported.spare]
    drawn = {(street.name, why) for street, why in imported.spare}
    omissions += [Omission(name=name, why=why.value) for name, why in imported.left_out if (name, why) not in drawn]
    layout = piece.layout.changed(
        streets=piece.layout.streets + spare,
        excluded=tuple(street.id for street in spare),
        omissions=tuple(omissions),
    )
    return Workpiece(layout, piece.backdrop)


def from_picture(picture: Picture, name: str, hub: str, metres: float) -> Workpiece:
    """`metres` is the picture's longer side in the town."""
    scale = metres / max(picture.width, picture.height)
    width, height = picture.width * scale, picture.height * scale
    frame = PictureFrame(left=-width / 2, top=-height / 2, width=width, height=height)
    return Workpiece(Layout(name=name, hub=LooseHub(name=hub), picture=frame), picture=picture.jpeg)
