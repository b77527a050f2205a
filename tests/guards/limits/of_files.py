"""Trials of the limits on what is uploaded."""

import gzip
import io
import json
from base64 import b64encode
from dataclasses import replace
from unittest.mock import patch
from xml.etree.ElementTree import fromstring
from zipfile import ZIP_DEFLATED, ZipFile

from starlette.datastructures import FormData

from app import reading
from app.maps import board_file
from app.maps import pictures as map_pictures
from app.maps.importing import formats
from app.services import rosters
from app.services.duel import deck_file
from app.services.game_files import reading as game_files
from app.services.rosters import rows, unpacking, workbooks
from app.services.themes import pictures, theme_file
from app.web.setup_forms.fields import Fields
from app.web.setup_forms.roster_table import shown_table
from tests.guards.limits.limit import Constant, limit, taken
from tests.support.games import Match
from tests.support.moving import OWNER, export, organiser_client, send
from tests.support.rosters import workbook_of
from tests.support.surveys import small_town
from tests.support.themes import picture, theme

MILLION = 1_000_000


def padded(content, size):
    return (content if isinstance(content, bytes) else json.dumps(content).encode()).ljust(size)


def town(count=2, **changes):
    listed = [{"id": str(number), "name": f"Street {number}"} for number in range(count)]
    return {"name": "Town", "hub": {"name": "Hub", "streets": ["0"]}, "streets": listed} | changes


def town_with(**street):
    return town(streets=[{"id": "0", "name": "Street"} | street])


@limit("Names", "{} characters for a game, a board", 120, "field_too_long")
def boards_name(server, size):
    board_file.parse_board(town(name="ř" * size))


@limit("Names", "{} characters for a game, a board or a street", 120, "field_too_long")
def streets_name(server, size):
    board_file.parse_board(town_with(name="ř" * size))


@limit("A board", "{} streets", 1000, "field_too_many")
def streets(server, size):
    board_file.parse_board(town(size))


@limit("A board", "{} junctions", 10_000, "field_too_many")
def junctions(server, size):
    board_file.parse_board(town(junctions=[{"streets": ["0", "1"]}] * size))


@limit("A board", "{} points", Constant(board_file, "MAX_POINTS", 10), "board_too_detailed")
def points(server, size):
    board_file.parse_board(town_with(lines=[[[0, number] for number in range(size)]]))


@limit("A board", f"within {board_file.MAX_METRES // 1000} km", board_file.MAX_METRES, "field_too_big")
def reach(server, size):
    board_file.parse_board(town_with(lines=[[[0, 0], [size, 0]]]))


@limit("A board", "{} MB", Constant(board_file, "MAX_BOARD_BYTES", 1000, unit=MILLION), "board_too_large")
def boards_bytes(server, size):
    board_file.read_board(padded(town(), size))


@limit("JSON", "a board or a theme, {} values", Constant(reading, "MAX_VALUES", 500), "too_many_values")
def boards_values(server, size):
    counted = sum(map(json.dumps(town(notes="")).count, ",[{"))
    board_file.read_board(padded(town(notes="," * (size - counted)), 2000))


@limit("Map data", "{} MB;", Constant(formats, "MAX_FILE_BYTES", 100_000, unit=MILLION), "map_too_large")
def map_bytes(server, size):
    formats.open_source(padded(small_town().xml(), size))


@limit("Map data", "{} MB unpacked", Constant(formats, "MAX_UNPACKED_BYTES", 100_000, MILLION), "map_unpacks_too_large")
def map_unpacked(server, size):
    formats.open_source(gzip.compress(padded(small_town().xml(), size)))


@limit(
    "Map data",
    "unpacks to over {} MB",
    Constant(formats, "HELD_UNMEASURED", MILLION, MILLION),
    "map_packed_too_tightly",
)
def map_packed_anyhow(server, size):
    formats.open_source(gzip.compress(padded(b"<osm></osm>", size)))


@limit("Map data", "{} times its packed size", 100, "map_packed_too_tightly")
def map_packing(server, size):
    raw = gzip.compress(padded(b"<osm></osm>", MILLION))
    with patch.object(formats, "HELD_UNMEASURED", size * len(raw) - 1):
        formats.open_source(raw)


@limit("Map data", "JSON {} MB", Constant(formats, "MAX_JSON_BYTES", 1000, unit=MILLION), "map_too_large")
def map_json(server, size):
    formats.open_source(padded({"elements": [{"type": "node", "id": 1, "lat": 49, "lon": 14}]}, size))


@limit("Map data", "{} million pixels", Constant(map_pictures, "MAX_MEGAPIXELS", 1, step=1000), "picture_too_large")
def map_pixels(server, size):
    map_pictures.read_picture(picture((size, 1000), kind="BMP"))


@limit("A theme", "A file of {} MB", Constant(theme_file, "MAX_MEGABYTES", 1, step=MILLION), "theme_too_large")
def themes_bytes(server, size):
    theme_file.read_theme(padded(theme(), size))


@limit(
    "A theme", "picture of {} MB", Constant(pictures, "MAX_UPLOAD_MEGABYTES", 1, step=MILLION), "picture_file_too_large"
)
def pictures_bytes(server, size):
    pictures.redrawn(padded(picture(), size), pictures.EMBLEM)


@limit("A theme", "{} million pixels", Constant(pictures, "MAX_MEGAPIXELS", 1, step=1000), "picture_too_large")
def pictures_pixels(server, size):
    pictures.redrawn(picture((size, 1000), kind="BMP"), 10)


@limit(
    "A theme",
    "{} MB of pictures as stored",
    Constant(pictures, "MAX_TOTAL_MEGABYTES", 3, step=MILLION),
    "pictures_too_large",
)
def pictures_together(server, size):
    pictures.check_total({"one": b64encode(bytes(300)).decode(), "other": b64encode(bytes(size - 300)).decode()})


def roster(count):
    return "Team;Name\n" + "".join(f"Red;Child {number}\n" for number in range(count - 1))


@limit("A roster", "{} MB", Constant(rosters, "MAX_BYTES", 1000, unit=MILLION), "roster_too_large")
def rosters_bytes(server, size):
    rosters.read_tables(padded(roster(3).encode(), size))


@limit("A roster", "{} rows", Constant(rows, "MAX_ROWS", 20), "roster_too_large")
def rosters_rows(server, size):
    rosters.read_tables(roster(size).encode())


@limit("A roster", "({} in the preview)", 800, "roster_too_large")
def previews_rows(server, size):
    shown_table(Fields(FormData({"pasted": roster(size)}), None))


@limit("A roster", "{} columns", 100, "roster_too_large")
def rosters_columns(server, size):
    rosters.read_tables(workbook_of({"Troop": [["Team", "Name"], ["Red", *[""] * (size - 2), "Eva"]]}))


@limit("A roster", "{} filled cells", Constant(rows, "MAX_CELLS", 20), "roster_too_large")
def rosters_cells(server, size):
    rosters.read_tables((roster(size // 2) + "Red\n" * (size % 2)).encode())


@limit("A roster", "{} worksheets", 20, "roster_many_sheets")
def worksheets(server, size):
    rosters.read_tables(workbook_of({f"Team {number}": "Name/Eva" for number in range(size)}))


def read_workbook_with(further_parts):
    """`further_parts` is given the contents of a small workbook's own."""
    file = io.BytesIO(workbook_of({"Red": "Name/Eva"}))
    with ZipFile(file, "a", ZIP_DEFLATED) as archive:
        for number, content in enumerate(further_parts(list(map(archive.read, archive.namelist())))):
            archive.writestr(f"further/{number}", content)
    rosters.read_tables(file.getvalue())


@limit("A workbook", "{} MB unpacked", Constant(unpacking, "MAX_UNPACKED", 50_000, MILLION), "roster_too_large")
def workbook_unpacked(server, size):
    read_workbook_with(lambda own: [bytes(size - sum(map(len, own)))])


@limit("A workbook", "{} parts", Constant(unpacking, "MAX_PARTS", 20), "roster_too_large")
def workbooks_parts(server, size):
    read_workbook_with(lambda own: [b""] * (size - len(own)))


@limit("A workbook", "{} XML elements", Constant(unpacking, "MAX_ELEMENTS", 1000), "roster_too_large")
def workbooks_elements(server, size):
    def filling(own):
        present = sum(1 for part in own for _ in fromstring(part).iter())
        return ["<all>" + "<one/>" * (size - present - 1) + "</all>"]

    read_workbook_with(filling)


@limit("A workbook", "{} merged cells", Constant(workbooks, "MAX_SPANNED_CELLS", 20), "roster_too_large")
def merged_cells(server, size):
    def merge(sheet):
        sheet.merge_cells("C1:D3")
        sheet.merge_cells(f"E1:E{size - 6}")

    rosters.read_tables(workbook_of({"Red": "Name/Eva"}, merge))


@limit("A workbook", "{} million letters", Constant(workbooks, "MAX_LETTERS", 30, MILLION), "roster_too_large")
def workbooks_letters(server, size):
    rosters.read_tables(workbook_of({"Red": "Name/Eva", "Blue": "Name/" + "ř" * (size - len("NameEvaName"))}))


GAME_FILE = Constant(game_files, "MAX_MEGABYTES", 2, step=2**20)


@limit("A game's file", "{} MB in the browser and by API", GAME_FILE, "game_upload_too_large")
def game_by_api(server, size):
    taken(send(server, padded(export(server, Match(server).id), size), OWNER, replace=True))


# So small that no other process reads it, which would not know the scaled limit.
@limit("A game's file", "{} MB in the browser", replace(GAME_FILE, scaled=0.25), "game_file_too_large")
def game_in_browser(server, size):
    files = {"file": io.BytesIO(padded(export(server, Match(server).id), size))}
    with organiser_client(server) as client:
        taken(client.post("/organiser/backups/import", files=files, data={"replace": "true"}))


@limit("Duels", "A deck of {} kB", Constant(deck_file, "MAX_KILOBYTES", 30, step=1024), "duel_deck_too_large")
def deck(server, size):
    deck_file.deck_text(padded(deck_file.shipped_deck_text().encode(), size))
