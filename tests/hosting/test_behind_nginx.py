"""The files under deploy/, with only their names, paths and ports changed."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import httpx
import pytest

from app.services.access.guess_throttle import WRONG_GUESSES
from app.settings import PREFIX, Settings
from tests.runner.skips import program
from tests.support.commands import ROOT, serving
from tests.support.games import Match, ok
from tests.support.moving import another_server, export
from tests.support.postgres import free_port
from tests.support.proxied import play_a_streamed_round
from tests.support.servers import ORGANISER_KEY, eventually

UNIT = ROOT / "deploy/street-capture.service"
VARIABLES = dict(re.findall(r"^Environment=(\w+)=(.*)$", UNIT.read_text(), re.MULTILINE))


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextmanager
def nginx(folder, app_port):
    executable, secure, plain = program("nginx"), free_port(), free_port()
    certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([program("openssl"), *certify.split(), *names.split()], cwd=folder, check=True, capture_output=True)
    site = re.sub(r"listen \[::\].*", "", (ROOT / "deploy/nginx.conf").read_text())
    for shipped, here in {
        f"{VARIABLES[PREFIX + 'HOST']}:{VARIABLES[PREFIX + 'PORT']}": f"127.0.0.1:{app_port}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "/etc/letsencrypt/live/games.example.org": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert shipped in site
        site = site.replace(shipped, here)
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
    (folder / "nginx.conf").write_text(main)
    with subprocess.Popen([executable, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(lambda: is_listening(secure))
            yield secure, plain
        finally:
            process.terminate()


def test_a_round_through_the_shipped_configuration_leaves_no_secret_in_any_log(tmp_path):
    with serving(tmp_path / "data", **VARIABLES) as app, nginx(tmp_path, app.http.base_url.port) as (secure, plain):
        origin, trust = f"https://127.0.0.1:{secure}", ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        http = httpx.Client(base_url=origin, verify=trust, trust_env=False, timeout=30)
        site = SimpleNamespace(http=http)
        match = Match(site)
        assert httpx.get(f"http://127.0.0.1:{plain}/join", trust_env=False).headers["location"].startswith("https://")

        for token in (ORGANISER_KEY, match.tokens["red"]):
            assert "Secure" in http.post("/join", data={"token": token}).headers["set-cookie"]
        assert http.post("/join", data={"token": ORGANISER_KEY}, headers={"Origin": origin}).status_code == 303
        assert f"{origin}/join#{match.tokens['red']}" in ok(http.get(f"/organiser/games/{match.id}")).text
        play_a_streamed_round(match)

        assert http.get(f"/{match.tokens['blue']}?key={ORGANISER_KEY}").status_code == 404
        guesses = [
            http.post("/join", data={"token": "22222222"}, headers={"X-Forwarded-For": f"192.0.2.{number}"})
            for number in range(WRONG_GUESSES + 1)
        ]
        assert guesses[-1].status_code == 429
        accesses = export(site, match.id)["accesses"]
        logs = app.welcome + app.stop()
        assert http.get(match.path).status_code == 502
    logs += "".join(path.read_text() for path in tmp_path.glob("*.log"))

    assert f"game {match.id[:6]}: published by referee/1" in logs
    assert "POST /join gave 429" in logs
    assert " 127.0.0.1 PUT 200 " in logs
    secrets = [
        ORGANISER_KEY,
        match.id,
        "soldier",
        "Bobr",
        *(each[key] for each in accesses for key in ("token", "code")),
    ]
    assert [secret for secret in secrets if secret in logs] == []


@pytest.mark.parametrize(("proxies", "is_believed"), [("", False), ("192.0.2.1", False), ("::1, 127.0.0.0/8", True)])
def test_forwarded_headers_count_only_from_a_configured_proxy(tmp_path, clock, proxies, is_believed):
    with another_server(tmp_path, clock, trusted_proxies=proxies) as server:
        joined = server.http.post("/join", data={"token": ORGANISER_KEY}, headers={"X-Forwarded-Proto": "https"})
        assert ("Secure" in joined.headers["set-cookie"]) is is_believed
        for number in range(WRONG_GUESSES + 1):
            guess = server.http.post(
                "/join", data={"token": "22222222"}, headers={"X-Forwarded-For": f"192.0.2.{number}"}
            )
        assert guess.status_code == (401 if is_believed else 429)


def test_systemd_accepts_the_unit_and_its_settings_exist(tmp_path):
    assert {name.removeprefix(PREFIX).lower() for name in VARIABLES} - set(Settings.model_fields) == {"home"}
    assert not VARIABLES["HOME"].startswith(("/home", "/root", "/run/user")), "ProtectHome hides these from libpq"
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace("/opt/street-capture/bin/street-capture", "/bin/true"))
    done = subprocess.run([program("systemd-analyze"), "verify", "--man=no", unit], capture_output=True, text=True)
    assert (done.returncode, UNIT.name in done.stderr) == (0, False), done.stderr
