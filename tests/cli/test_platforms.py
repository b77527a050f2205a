"""Where a platform differs from Linux. `python3 run.py wine` tries the Windows ones in a Windows Python too."""

import ctypes
import mimetypes
import socket
import sqlite3
import sys
import tomllib
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer
from packaging.requirements import Requirement
from typer.testing import CliRunner

import run
from app.cli.listening import listen
from app.cli.welcome import print_qr_code
from app.cli.windows import accept_past_failures
from app.refusals import InvalidError
from app.services.core.backend import Backend
from app.store import backup_files
from app.store.database import Database
from app.web.server import create_app
from deploy.windows.build import WINDOWS, requirements_for_windows
from tests.support.commands import ROOT
from tests.support.loops import awaited


def test_a_failed_accept_is_followed_by_another_until_the_listener_is_closed():
    outcomes = [ConnectionResetError(), OSError(64, "gone"), "a phone", OSError(995, "aborted")]

    async def accept(_):
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    def accepted(listener):
        return awaited(accept_past_failures(accept, listener))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert accepted(listener) == "a phone"
    with pytest.raises(OSError, match="aborted"):
        accepted(listener)


def test_on_windows_the_steady_clock_leaves_sleep_out(monkeypatch):
    def unbiased(pointer):
        pointer._obj.value = 123_000_000

    kernel = SimpleNamespace(QueryUnbiasedInterruptTime=unbiased)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr("app.services.core.awake_time.sys", SimpleNamespace(platform="win32"))
    assert Backend(None).steady() == 12.3


@pytest.mark.parametrize(("platform", "mode"), [("linux", 0o700), ("win32", 0o777)])
def test_a_backup_folder_is_tied_to_no_windows_account(monkeypatch, platform, mode):
    monkeypatch.setattr(backup_files, "sys", SimpleNamespace(platform=platform))
    asked = []
    backup_files.make_folder(SimpleNamespace(mkdir=lambda mode, *_, **__: asked.append(mode)))
    assert asked == [mode]


def test_a_registrys_wrong_types_do_not_count(server):
    files = {"icon.svg": "image/svg+xml", "css/base.css": "text/css", "js/page.js": "text/javascript"}
    for suffix in (".svg", ".css", ".js"):
        mimetypes.add_type("text/plain", suffix)
    create_app(server.backend, server.settings)
    assert {name: server.http.get(f"/static/{name}").headers["content-type"].split(";")[0] for name in files} == files


def test_a_game_is_erased_from_a_stick_that_macos_has_written_on(tmp_path):
    folder, snapshot = tmp_path / "2030-05-18-abc", tmp_path / "before-migration-1.sqlite3"
    folder.mkdir()
    for path in (folder / "latest.json", folder, snapshot):
        path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7")
    with closing(sqlite3.connect(snapshot)) as copy:
        copy.executescript("create table log (subject); create table game (id); insert into game values ('abc')")
        backup_files.erase(tmp_path, "abc")
        assert copy.execute("select * from game").fetchall() == []
    assert list(tmp_path.glob("*abc")) == []


def test_the_terminals_code_brings_its_own_colours():
    program = typer.Typer()
    program.command("code")(lambda: print_qr_code("http://192.168.1.5:8000"))
    lines = CliRunner().invoke(program, color=True).output.splitlines()
    assert len(lines) > 10
    assert all(line.startswith("\x1b[97m\x1b[40m") and line.endswith("\x1b[0m") for line in lines)


def test_every_ipv6_network_means_ipv4_too(monkeypatch):
    asked, create_server = [], socket.create_server
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "create_server", lambda _, **how: asked.append(how) or create_server(("127.0.0.1", 0)))
    listen("::", [0]).close()
    assert asked == [{"family": socket.AF_INET6, "dualstack_ipv6": True}]


@pytest.mark.parametrize(("machine", "has_wheel"), [("AMD64", True), ("ARM64", False)])
def test_postgresqls_built_driver_is_asked_for_only_where_there_is_one(machine, has_wheel):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    for lines in (declared, (ROOT / "requirements.txt").read_text().splitlines()):
        (built,) = (Requirement(line) for line in lines if line.startswith(("psycopg[binary]", "psycopg-binary")))
        assert built.marker.evaluate(WINDOWS | {"platform_machine": machine}) is has_wheel
        assert built.marker.evaluate({"sys_platform": "linux", "platform_machine": "x86_64"})


def test_a_driver_that_will_not_install_stops_nobody_and_is_tried_again_for_postgresql(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", Path(sys.executable))
    monkeypatch.setattr(run, "pip_install", lambda lines, *_: asked.append(lines) or "psycopg" not in str(lines))
    monkeypatch.delenv("STREET_CAPTURE_DATABASE_URL", raising=False)
    for _ in range(2):
        run.install(ROOT / "requirements.txt")
    assert len(asked) == 2
    assert sorted(asked[0] + asked[1]) == sorted((ROOT / "requirements.txt").read_text().splitlines())
    monkeypatch.setenv("STREET_CAPTURE_DATABASE_URL", "postgresql:///games")
    run.install(ROOT / "requirements.txt")
    assert len(asked) == 4


def test_without_the_driver_postgresql_gets_a_plain_message(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(InvalidError, match="postgresql_driver_missing"):
        Database("postgresql:///games")


def test_the_zip_takes_the_requirements_that_hold_on_windows():
    names = [line.partition("==")[0] for line in requirements_for_windows((ROOT / "requirements.txt").read_text())]
    assert {"colorama", "numpy", "fastapi"} <= set(names)
    assert "uvloop" not in names
    assert len(names) == len(set(names))
