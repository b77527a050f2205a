import re
import socket
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support.commands import ROOT, run, serving
from tests.support.games import Match


def test_it_prints_the_links_and_keeps_its_key_and_games(tmp_path):
    with serving(tmp_path, key="", STREET_CAPTURE_PUBLIC_URL="https://hra.example") as first:
        assert "can use: https://hra.example" in first.welcome
        assert first.welcome.count("█") > 50
    with serving(tmp_path, key="") as second:
        assert second.key == first.key
        assert second.http.post("/join", data={"token": first.key}).headers["location"] == "/organiser"


def test_a_busy_port_is_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = run("serve", "--host", "127.0.0.1", "--port", busy.getsockname()[1], "--data-dir", tmp_path)
    assert done.returncode == 1
    assert "Try another --port" in done.stderr


@pytest.mark.parametrize(
    ("variable", "words"), [("PUBLIC_URL", "STREET_CAPTURE_PUBLIC_URL"), ("DATABASE_URL", "database URL")]
)
def test_a_bad_setting_is_a_plain_message(tmp_path, variable, words):
    done = run(
        "serve", "--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path, **{f"STREET_CAPTURE_{variable}": "?"}
    )
    assert done.returncode == 1
    assert words in done.stderr


def test_the_wheel_works_outside_the_checkout(tmp_path):
    """Built by way of the source archive, and installed beside this environment's dependencies, with no network."""
    hatchling = [sys.executable, "-m", "hatchling", "build", "--directory", tmp_path]
    subprocess.run([*hatchling, "--target", "sdist"], cwd=ROOT, check=True, capture_output=True)
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-index", "--no-cache-dir"]
    subprocess.run(
        [*pip, "wheel", *offline, "--no-build-isolation", "-w", tmp_path, *tmp_path.glob("*.tar.gz")], check=True
    )
    home = tmp_path / "environment"
    venv.create(home)
    folders = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    (Path(folders["purelib"]) / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    subprocess.run([*pip, "--python", home, "install", *offline, *tmp_path.glob("*.whl")], check=True)

    command = [str(Path(folders["scripts"]) / "street-capture")]
    with serving(tmp_path / "data", verb="demo", command=command, cwd=tmp_path) as server:
        projector = re.search(r"/games/\w+/map", server.welcome)[0]
        page = server.http.get(projector, headers={"Accept-Language": "cs"}).text
        assert "Velitelský čas" in page
        assert "náměstí" in page
        assert {server.http.get(asset).status_code for asset in re.findall(r'"(/static/[^"]+)"', page)} == {200}
        assert Match(server).state()["phase"] == "planning"
