"""Reads a game's file, which may be anything: another file, half a file, or one from a newer release."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from app.maps.board_file import parse_board
from app.reading import decode_text, field_refusal, parse_json
from app.refusals import InvalidError, RefusalError, TooLargeError
from app.services.game_files.consistency import check_consistency, misfit
from app.services.game_files.sizes import oversized
from app.services.game_files.sound_passes import pass_findings
from app.store.game_file import FORMAT, GAME_FILE, KIND, GameFile
from app.store.saves_in_log import thinned
from app.upgrades import GAME

# Of an upload: room for the largest game, as docs/reliability.md works it out.
MAX_MEGABYTES = 200


def read_game_file(raw: bytes, *, any_size: bool = False) -> GameFile:
    if len(raw) > MAX_MEGABYTES * 1024 * 1024 and not any_size:
        raise TooLargeError("game_file_too_large", limit=MAX_MEGABYTES)
    try:
        value = parse_json(_decoded(raw))
    except RefusalError as refusal:
        raise refusal.inside("not_a_game_file") from None
    if not isinstance(value, dict) or value.get("kind") != KIND:
        raise InvalidError("not_a_game_file")
    # A later format may have changed any other key, so its number is looked at first.
    version = value.get("format")
    if isinstance(version, int | float) and version > FORMAT:
        raise InvalidError("game_file_too_new", found=version, known=FORMAT)
    if isinstance(version, int) and version < FORMAT:
        _upgrade(value, version)
    # Of a damaged log, validation names the line.
    with suppress(LookupError, TypeError, AttributeError):
        value["log"] = thinned(value["log"])
    try:
        return _checked(value)
    except RefusalError as refusal:
        raise refusal.inside("in_game_file") from None


def _decoded(raw: bytes) -> str:
    """Only a file that an editor has saved needs its encoding guessed, which is slow."""
    if raw.startswith(b'{"'):
        with suppress(UnicodeDecodeError):
            return raw.decode()
    return decode_text(raw)


def _upgrade(value: dict[str, Any], version: int) -> None:
    try:
        documents = [("setup", value["setup"]), ("play", value["play"])]
        documents += (("sheet", each["sheet"]) for each in value["sheets"])
        documents += (("publication", each) for each in value["publications"])
        for kind, document in documents:
            GAME.upgrade(kind, document, version)
    except (LookupError, TypeError, AttributeError, ValueError):
        # Steps trust their input. Validation comes next, and names the field that is damaged.
        return


def _checked(value: dict[str, object]) -> GameFile:
    try:
        board = parse_board(value.get("board"))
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
    if place := next((place for place, fits in pass_findings(file) if not fits), None):
        raise misfit(place)
    return replace(file, board=board)
