"""Debian's packages without root: apt downloads them and what they lack, and they are unpacked into one folder."""

import shlex
import subprocess
import tempfile
from pathlib import Path

# By package: each program's name, and its place among the unpacked files.
PROGRAMS = {
    "caddy": {"caddy": "usr/bin"},
    "chromium-headless-shell": {"chromium-headless-shell": "usr/lib/chromium"},
    "curl": {"curl": "usr/bin"},
    "jq": {"jq": "usr/bin"},
    "nginx": {"nginx": "usr/sbin"},
    "openssl": {"openssl": "usr/bin"},
    "postgresql": {"initdb": "usr/lib/postgresql/*/bin", "pg_ctl": "usr/lib/postgresql/*/bin"},
}


def unpack(packages, folder):
    """Puts a starter for each program into `folder/bin`. A package that cannot be had is left out."""
    root = folder / "root"
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for each in ("lists/partial", "archives/partial"):
            Path(scratch, each).mkdir(parents=True)
        options = (f"Dir::State::Lists={scratch}/lists", f"Dir::Cache={scratch}", "Debug::NoLocking=true")
        apt = ["apt-get", "-qq", *(f"--option={each}" for each in (*options, "APT::Sandbox::User=root"))]
        subprocess.call([*apt, "update"])
        download = [*apt, "install", "--download-only", "--no-install-recommends"]
        arrived = [package for package in packages if subprocess.call([*download, package]) == 0]
        if any(subprocess.call(["dpkg-deb", "--extract", each, root]) for each in Path(scratch).glob("archives/*.deb")):
            return
    for package in arrived:
        for name, place in PROGRAMS[package].items():
            for executable in root.glob(f"{place}/{name}"):
                _write_starter(folder, executable)


def _write_starter(folder, executable):
    root, starter, fonts = folder / "root", folder / "bin" / executable.name, folder / "fonts.conf"
    libraries = ":".join(sorted({str(library.parent) for library in root.rglob("lib*.so*")}))
    places = '<dir>/usr/share/fonts</dir><dir prefix="relative">root/usr/share/fonts</dir>'
    fonts.write_text(f'<fontconfig>{places}<cachedir prefix="xdg">fontconfig</cachedir></fontconfig>')
    command = ["env", f"LD_LIBRARY_PATH={libraries}", f"FONTCONFIG_FILE={fonts}", str(executable)]
    starter.parent.mkdir(exist_ok=True)
    starter.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
    starter.chmod(0o755)
