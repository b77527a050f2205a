"""Fetches what the tests need and this machine lacks, as far as that can be done without root."""

import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.runner.programs import FETCHED, PACKAGES, find, find_browser
from tests.runner.unpacking import PROGRAMS, unpack

ROOT = Path(__file__).parents[2]


def fetch_programs():
    def has_browser():
        with sync_playwright() as playwright:
            return bool(find_browser(playwright))

    lacking = {package for name, package in PACKAGES.items() if package in PROGRAMS and not find(name)}
    if has_browser():
        lacking.discard("chromium-headless-shell")
    if lacking and find("apt-get"):
        print(f"Fetching {', '.join(sorted(lacking))} into {FETCHED}. FETCH=no leaves this out.", flush=True)
        unpack(sorted(lacking), FETCHED)
    if "chromium-headless-shell" in lacking and not has_browser():
        subprocess.call([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])


def fetch_script_checkers():
    installed, wanted = ROOT / "node_modules/.package-lock.json", ROOT / "package-lock.json"
    if (npm := find("npm")) and not (installed.exists() and installed.stat().st_mtime >= wanted.stat().st_mtime):
        subprocess.call([npm, "ci", "--no-audit", "--no-fund"], cwd=ROOT)
