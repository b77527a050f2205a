"""A game's file as a download."""

from fastapi import Response

from app.services.game_files.exporting import file_name
from app.store.game_file import GameFile


def game_download(file: GameFile) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{file_name(file)}"'}
    return Response(file.to_bytes(), media_type="application/json", headers=headers)
