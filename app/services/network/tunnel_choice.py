"""Which tunnel the organiser wants. It has a file of its own, because copies of the database travel on sticks."""

import re
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from app.refusals import InvalidError, StorageError
from app.store import backup_files

FILE_NAME = "tunnel.json"
# Cloudflare shows it only inside a command, and people paste the whole of that.
_TOKEN = re.compile(r"eyJ[A-Za-z0-9+/=_-]{40,2000}")
_ADDRESS = re.compile(r"(?:https?://)?((?:[a-z0-9-]{1,63}\.){1,4}[a-z][a-z0-9-]{1,30}(?::\d{1,5})?)/?")


class TunnelChoice(BaseModel, frozen=True):
    is_on: bool = False
    # A named tunnel has both, and a quick one neither.
    token: str = Field(default="", repr=False)
    lasting_origin: str | None = None


def named_tunnel(pasted_token: str, typed_address: str, kept_token: str) -> TunnelChoice:
    """An empty token keeps the old one, which no page can show."""
    token = _TOKEN.search(pasted_token.strip() or kept_token)
    if token is None:
        raise InvalidError("tunnel_token_unreadable")
    address = _ADDRESS.fullmatch(typed_address.strip().lower())
    if address is None:
        raise InvalidError("tunnel_address_unreadable")
    return TunnelChoice(is_on=True, token=token[0], lasting_origin=f"https://{address[1]}")


def load(folder: Path) -> TunnelChoice:
    with suppress(OSError, ValidationError):
        return TunnelChoice.model_validate_json((folder / FILE_NAME).read_bytes())
    return TunnelChoice()


def save(folder: Path, choice: TunnelChoice) -> None:
    try:
        backup_files.write(folder / FILE_NAME, choice.model_dump_json().encode())
    except OSError as error:
        raise StorageError("unwritable_file", file=str(folder), cause=error.strerror) from error
