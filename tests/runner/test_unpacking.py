import hashlib
import subprocess

from tests.runner.skips import program
from tests.runner.unpacking import unpack

CONTROL = "Package: jq\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: a stand-in\n"


def test_a_package_runs_from_the_folder_and_one_that_cannot_be_had_is_left_out(tmp_path, monkeypatch):
    program("apt-get")
    files = {"DEBIAN/control": CONTROL, "usr/bin/jq": '#!/bin/sh\necho "$1 $LD_LIBRARY_PATH"', "usr/lib/libjq.so.1": ""}
    for name, text in files.items():
        (file := tmp_path / "jq" / name).parent.mkdir(mode=0o755, parents=True, exist_ok=True)
        file.write_text(text)
        file.chmod(0o755)
    subprocess.run(["dpkg-deb", "--build", "jq", "jq.deb"], cwd=tmp_path, check=True, capture_output=True)
    # An archive in a folder, and a system with nothing installed.
    package = (tmp_path / "jq.deb").read_bytes()
    listing = f"{CONTROL}Filename: jq.deb\nSize: {len(package)}\nSHA256: {hashlib.sha256(package).hexdigest()}\n"
    (tmp_path / "Packages").write_text(listing)
    (tmp_path / "sources.list").write_text(f"deb [trusted=yes] copy:{tmp_path} ./")
    (tmp_path / "status").touch()
    (tmp_path / "apt.conf").write_text(f'Dir::Etc "{tmp_path}"; Dir::State::status "{tmp_path}/status";')
    monkeypatch.setenv("APT_CONFIG", str(tmp_path / "apt.conf"))

    folder = tmp_path / "my programs"
    unpack(["nginx", "jq"], folder)
    assert [each.name for each in (folder / "bin").iterdir()] == ["jq"]
    assert subprocess.check_output([folder / "bin/jq", "a b"], text=True) == f"a b {folder}/root/usr/lib\n"
