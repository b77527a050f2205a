"""Builds the Windows zip: conda-forge's Python, the wheels of requirements.txt, and the app. It runs on any system."""

import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from packaging.requirements import Requirement

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
ZIP = ROOT / "dist" / f"street-capture-{VERSION}-windows.zip"

# Later ones do not run under the Wine in which the zip is tried.
PYTHON = "3.11"
WINDOWS = {
    "os_name": "nt",
    "sys_platform": "win32",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.0",
}
UNUSED = ("tcl*", "tk*", "_tkinter*", "idlelib", "turtle*", "ensurepip", "lib2to3", "test", "_test*", "__pycache__")


def requirements_for_windows(text: str) -> list[str]:
    """pip would judge the markers by the computer that it runs on."""
    listed = [Requirement(line) for line in text.splitlines() if line.strip() and not line.startswith("#")]
    return [f"{each.name}{each.specifier}" for each in listed if not each.marker or each.marker.evaluate(WINDOWS)]


def add_python(program: Path, scratch: Path) -> None:
    micromamba = shutil.which("micromamba") or sys.exit("This needs micromamba, to fetch conda-forge's Python.")
    source = scratch / "python"
    channel = ["--override-channels", "--channel", "conda-forge", "--platform", "win-64"]
    subprocess.run([micromamba, "create", "-qy", "--prefix", source, *channel, f"python={PYTHON}"], check=True)
    unused = shutil.ignore_patterns(*UNUSED, "*.pdb", "site-packages")
    for folder in ("DLLs", "Lib"):
        shutil.copytree(source / folder, program / folder, ignore=unused)
    for file in (source / "python.exe", *source.glob("*.dll")):
        shutil.copy(file, program)
    # Windows looks for a module's libraries beside it, and conda's own folder for them is on no path.
    for library in source.glob("Library/bin/*.dll"):
        if not (program / library.name).exists() and not unused("", [library.name]):
            shutil.copy(library, program / "DLLs")
    # With this file, Python ignores the registry, its variables and any other Python on the laptop.
    (program / f"python{PYTHON.replace('.', '')}._pth").write_text("DLLs\nLib\nLib/site-packages\n")
    for record in source.glob("conda-meta/*.json"):
        licences = Path(json.loads(record.read_text("utf-8"))["extracted_package_dir"], "info/licenses")
        if licences.is_dir():
            shutil.copytree(licences, program / "licences" / record.stem)


def add_dependencies(packages: Path) -> None:
    wheels = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary=:all:", "--no-deps", "--no-compile"]
    wanted = requirements_for_windows((ROOT / "requirements.txt").read_text("utf-8"))
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, *wheels, "--target", packages, *wanted], check=True)
    # Explorer unpacks slowly, file by file.
    for folder in (packages / "bin", *packages.rglob("tests")):
        shutil.rmtree(folder, ignore_errors=True)


def add_app(packages: Path, scratch: Path) -> None:
    hatchling = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", scratch]
    subprocess.run(hatchling, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    with ZipFile(next(scratch.glob("*.whl"))) as wheel:
        wheel.extractall(packages)


def build() -> Path:
    """The zip has no folder at its top, since Explorer makes one, and paths end at 260 characters."""
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        top = scratch / "zip"
        add_python(top / "program", scratch)
        add_dependencies(top / "program/Lib/site-packages")
        add_app(top / "program/Lib/site-packages", scratch)
        for file in (*HERE.glob("*.bat"), *HERE.glob("*.txt")):
            (top / file.name).write_text(file.read_text("utf-8"), "utf-8", newline="\r\n")
        ZIP.parent.mkdir(exist_ok=True)
        with ZipFile(ZIP, "w", ZIP_DEFLATED, strict_timestamps=False) as packed:
            for file in sorted(filter(Path.is_file, top.rglob("*"))):
                packed.write(file, file.relative_to(top))
    return ZIP


if __name__ == "__main__":
    try:
        print(f"{build()}: {ZIP.stat().st_size / 1e6:.0f} MB")
    except subprocess.CalledProcessError:
        sys.exit("The zip could not be built. The cause is above.")
