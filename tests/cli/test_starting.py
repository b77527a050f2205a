"""The double-click, and what goes on beside the server while it runs."""

import os
import socket
import subprocess
import sys
from itertools import takewhile
from urllib.parse import urlsplit

import pytest

from app.cli.only_server import Claim
from app.cli.running import _ports
from app.settings import Settings
from tests.support.commands import ROOT, environment, run, serving
from tests.support.games import Match, ok
from tests.support.servers import eventually
from tests.support.tunnels import StandIn


@pytest.fixture
def browser_stand_in(tmp_path):
    """The variable that makes a script the browser, and what that script was asked to open."""
    script, opened = tmp_path / "browser", tmp_path / "opened"
    script.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    script.chmod(0o755)
    opened.touch()
    return {"BROWSER": str(script)}, lambda: opened.read_text().split()


def organiser_of(server):
    return server.client(cookies={"organiser": server.key})


def test_a_double_click_finds_a_port_signs_in_and_is_the_only_server(tmp_path, browser_stand_in):
    variables, opened = browser_stand_in
    folder = tmp_path / "Moje hry ěščř"
    with socket.create_server(("127.0.0.1", 0)) as busy:
        taken = busy.getsockname()[1]
        with serving(folder, "--port", str(taken), verb="start", key="", **variables) as first:
            link = f"{first.url}/join#{first.key}"
            assert urlsplit(link).port != taken
            assert eventually(opened) == [link]
            assert "Toto okno nechte otevřené" in first.welcome and "Leave this window open" in first.welcome
            match = Match(first, key=first.key)

            flags = ("--host", "127.0.0.1", "--port", urlsplit(link).port, "--data-dir", folder)
            typed, clicked = run("serve", *flags, **variables), run("start", *flags, **variables)
            assert (typed.returncode, clicked.returncode) == (1, 0)
            assert first.url in typed.stderr and first.url in clicked.stdout
            assert opened() == [link, link]
            first.process.kill()
    # The port is free by now, but the phones know the other one.
    with serving(folder, "--port", str(taken), verb="start", key="", **variables) as again:
        assert (again.url, again.key) == (first.url, first.key)
        organiser = organiser_of(again)
        assert match.id in organiser.get("/organiser").text
        assert "A game is under way" in organiser.get("/organiser/stop").text
        with again.http.stream("GET", f"{match.path}/events"):
            assert "has stopped" in ok(organiser.post("/organiser/stop")).text
            assert again.process.wait(20) == 0
        assert again.process.stdout.read() == ""


@pytest.mark.parametrize(
    ("given", "may_move"),
    [
        ({}, True),
        ({"port": 8000}, False),
        ({"public_url": "https://hra.example"}, False),
        ({"trusted_proxies": "::1"}, False),
    ],
)
def test_serve_leaves_its_usual_port_only_if_nothing_depends_on_it(given, may_move):
    ports = _ports(Settings(**given), Claim(last_port=8007), must_start=False)
    assert ports[:2] == ([8000, 8001] if may_move else [8000])


def test_the_tunnel_dies_with_a_killed_server_and_is_back_with_the_next(tmp_path):
    stand_in = StandIn(tmp_path / "edge")
    variables = {"STREET_CAPTURE_CLOUDFLARED": str(stand_in.program)}
    with serving(tmp_path, **variables) as first:
        assert "kept awake" not in organiser_of(first).get("/organiser/network/alarms").text
        ok(organiser_of(first).post("/organiser/network/tunnel"))
        assert eventually(lambda: stand_in.runs)[0]["arguments"][-2:] == ["--url", first.url]
        first.process.kill()
        eventually(lambda: not stand_in.is_running)
    with serving(tmp_path, **variables, WAKEPY_FORCE_FAILURE="1") as second:
        eventually(lambda: "has a new address" in organiser_of(second).get("/organiser/network/alarms").text)
        assert "could not be kept awake" in organiser_of(second).get("/organiser/network/alarms").text
    eventually(lambda: not stand_in.is_running)


def test_a_failure_at_the_start_is_told_in_both_languages(tmp_path):
    (tmp_path / "file").touch()
    done = run("start", "--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path / "file/games")
    czech, english = done.stderr.splitlines()
    assert done.returncode == 1
    assert czech != english and str(tmp_path) in czech and str(tmp_path) in english


@pytest.mark.parametrize("starter", ["start-linux.sh", "start-macos.command"])
@pytest.mark.parametrize("has_python", [False, True])
def test_a_starter_says_what_is_missing_and_waits(tmp_path, starter, has_python):
    checkout, programs = tmp_path / "Stažené soubory", tmp_path / "bin"
    checkout.mkdir(), programs.mkdir()
    for name in ("start-linux.sh", "start-macos.command"):
        (checkout / name).symlink_to(ROOT / name)
    (checkout / "run.py").write_text("import sys; sys.exit(f'failed in {sys.argv[1:]}')")
    for name, target in {
        "sh": "/bin/sh",
        "dirname": "/usr/bin/dirname",
        "python3": has_python and sys.executable,
    }.items():
        if target:
            (programs / name).symlink_to(os.path.realpath(target))
    variables = environment(PATH=str(programs), DISPLAY="", WAYLAND_DISPLAY="")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([checkout / starter], env=variables, **pipes) as window:
        said = "".join(takewhile(lambda line: "Enter closes" not in line, window.stdout))
        with pytest.raises(subprocess.TimeoutExpired):
            window.wait(0.1)
        window.communicate("\n")
    assert window.returncode == 1
    wanted = ["failed in ['start']"] if has_python else ["potřebuje Python 3.11", "needs Python 3.11", "python.org"]
    assert [words for words in wanted if words not in said] == []
