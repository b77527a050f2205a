"""The server's settings, from flags and from STREET_CAPTURE_* variables."""

from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, StringConstraints, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.reading import field_refusal

PREFIX = "STREET_CAPTURE_"


def _networks(listed: str) -> str:
    return ",".join(str(ip_network(each, strict=False)) for each in listed.replace(",", " ").split())


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True)

    # Phones must reach the laptop, so it listens on every network.
    host: str = "0.0.0.0"
    port: int = Field(default=8000, ge=0, le=65535)
    data_dir: Path = Field(default_factory=lambda: user_data_path("street-capture", appauthor=False))
    organiser_key: str | None = None
    database_url: str | None = None
    public_url: Annotated[str, StringConstraints(pattern=r"^https?://[^/\s?#]+/?$")] | None = None
    workers: int = Field(default=1, ge=1, le=64)
    max_streams: int = Field(default=20_000, ge=1)
    second_backup_dir: Path | None = None
    # Edge, Chrome or Chromium, to make PDF files with. Without this it is looked for.
    pdf_browser: Path | None = None
    # That browser's own sandbox cannot start inside a container's.
    pdf_sandbox: bool = True
    # The addresses or networks whose X-Forwarded-For and X-Forwarded-Proto are believed.
    trusted_proxies: Annotated[str, AfterValidator(_networks)] = ""
    log_level: Literal["info", "warning", "error"] = "warning"
    # The tunnel's program. Without this it is looked for where its installers put it.
    cloudflared: Path | None = None
    # Asked once for a town, when an organiser pastes a link to it.
    overpass_url: Annotated[str, StringConstraints(pattern=r"^https?://[^/\s?#]+\S*$")] = (
        "https://overpass-api.de/api/interpreter"
    )

    @property
    def backup_dir(self) -> Path:
        return self.data_dir.absolute() / "backups"


def read_settings(**flags: object) -> Settings:
    """A flag that was given wins over the environment."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        finding = error.errors()[0]
        name = str(finding["loc"][0])
        source = PREFIX + name.upper() if flags.get(name) is None else f"--{name.replace('_', '-')}"
        raise field_refusal({**finding, "loc": [source]}) from error
