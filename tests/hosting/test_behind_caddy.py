"""The compose file's settings and Caddyfile, without containers: on loopback, with Caddy's own certificates."""

import os
import re
import ssl
import subprocess
import tomllib
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import httpx
import pytest
import yaml

from app.services.access.guess_throttle import WRONG_GUESSES
from app.settings import PREFIX, Settings
from tests.runner.skips import program
from tests.support.commands import ROOT, serving
from tests.support.games import Match, ok
from tests.support.postgres import free_port
from tests.support.proxied import play_a_streamed_round
from tests.support.servers import ORGANISER_KEY, eventually

SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]


@contextmanager
def caddy(folder, app_port, secure):
    """Gives a client that trusts its certificate. With `local_certs` it asks no authority for one."""
    here = f"local_certs\nskip_install_trust\ndefault_bind 127.0.0.1\nauto_https disable_redirects\nhttps_port {secure}"
    site = (ROOT / "deploy/Caddyfile").read_text()
    for shipped, changed in {"admin off": f"admin off\n{here}", "app:8000": f"127.0.0.1:{app_port}"}.items():
        assert shipped in site
        site = site.replace(shipped, changed)
    (folder / "Caddyfile").write_text(site)
    variables = {"PATH": os.environ["PATH"], "HOME": str(folder), "DOMAIN": "127.0.0.1"}

    def client():
        with suppress(OSError, httpx.TransportError):
            trust = ssl.create_default_context(cafile=folder / ".local/share/caddy/pki/authorities/local/root.crt")
            http = httpx.Client(base_url=f"https://127.0.0.1:{secure}", verify=trust, trust_env=False, timeout=30)
            return http.get("/health").is_success and http

    command = [program("caddy"), "run", "--config", "Caddyfile"]
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=variables, stderr=log) as run,
    ):
        try:
            yield eventually(client, 30)
        finally:
            run.kill()


@pytest.mark.database("postgresql")
def test_a_round_through_the_shipped_caddyfile_leaves_no_secret_in_any_log(tmp_path, database_url):
    secure = free_port()
    origin = f"https://127.0.0.1:{secure}"
    here = {"PUBLIC_URL": origin, "DATABASE_URL": database_url, "TRUSTED_PROXIES": "127.0.0.1", "WORKERS": "1"}
    variables = SERVICES["app"]["environment"] | {PREFIX + name: value for name, value in here.items()}
    del variables[f"{PREFIX}ORGANISER_KEY"]
    with serving(tmp_path / "data", **variables) as app, caddy(tmp_path, app.http.base_url.port, secure) as http:
        match = Match(SimpleNamespace(http=http))
        joined = http.post("/join", data={"token": match.tokens["red"]})
        assert "Secure" in joined.headers["set-cookie"]
        assert "max-age" in joined.headers["strict-transport-security"]
        play_a_streamed_round(match)
        assert ok(http.get("/manual/organiser.cs.md"))
        assert http.post("/duel/tables").status_code == 403
        for number in range(WRONG_GUESSES + 1):
            guess = http.post("/join", data={"token": "22222222"}, headers={"X-Forwarded-For": f"192.0.2.{number}"})
        assert guess.status_code == 429
        logs = app.welcome + app.stop()
        assert http.get(match.path).status_code == 502
    logs += (tmp_path / "caddy.log").read_text()
    assert "serving initial configuration" in logs and "published by referee/1" in logs
    assert [secret for secret in (ORGANISER_KEY, match.id, *match.tokens.values()) if secret in logs] == []


def test_the_compose_file_opens_only_caddy_and_the_image_has_all_that_the_wheel_needs():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["caddy"]
    named = {name.removeprefix(PREFIX).lower() for name in SERVICES["app"]["environment"]}
    assert named - set(Settings.model_fields) == {"pgpassword"}
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
    copied = " ".join(re.findall(r"^COPY (.*) \S+$", (ROOT / "deploy/Dockerfile").read_text(), re.MULTILINE)).split()
    assert {*wheel["packages"], *wheel["force-include"], "pyproject.toml", "README.md"} <= set(copied)
    assert sorted(re.findall("!(.*)", (ROOT / "deploy/Dockerfile.dockerignore").read_text())) == sorted(copied)
