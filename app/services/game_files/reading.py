"""Reads a game's file, which may be anything: another file, half a file, or one from a newer release."""

import json

from pydantic import ValidationError

from app.maps.board_file import parse_board
from app.reading import decode_text, field_refusal, parse_json
from app.refusals import InvalidError, RefusalError, TooLargeError
from app.services.game_files.consistency import check_consistency, misfit
from app.services.game_files.sizes import oversized
from app.store.game_file import FORMAT, GAME_FILE, KIND, GameFile

MAX_MEGABYTES = 50


def read_game_file(raw: bytes) -> GameFile:
    if len(raw) > MAX_MEGABYTES * 1024 * 1024:
        raise TooLargeError("game_file_too_large", limit=MAX_MEGABYTES)
    try:
        value = parse_json(decode_text(raw))
    except RefusalError as refusal:
        raise refusal.inside("not_a_game_file") from None
    if not isinstance(value, dict) or value.get("kind") != KIND:
        raise InvalidError("not_a_game_file")
    # A later format may have changed any other key, so its number is looked at first.
    version = value.get("format")
    if isinstance(version, int | float) and version > FORMAT:
        raise InvalidError("game_file_too_new", found=version, known=FORMAT)
    try:
        return _checked(value)
    except RefusalError as refusal:
        raise refusal.inside("in_game_file") from None


def _checked(value: dict[str, object]) -> GameFile:
    try:
        parse_board(value.get("board"))
    except RefusalError as refusal:
        raise refusal.inside("in_board") from None
    if place := oversized({**value, "board": None, "log": None}):
        raise misfit(place)
    try:
        # An unknown key would be dropped without a word, and with it a part of the game.
        file = GAME_FILE.validate_json(json.dumps(value), strict=True, extra="forbid")
    except ValidationError as error:
        raise field_refusal(error.errors()[0]) from error
    check_consistency(file)
    return file
