"""The programs that tests need beside Python, and where they are looked for."""

import os
import shutil
import sys
from pathlib import Path

FETCHED = Path(sys.prefix) / "programs"
# The Debian package of each.
PACKAGES = {
    "caddy": "caddy",
    "chromium-headless-shell": "chromium-headless-shell",
    "curl": "curl",
    "firefox-esr": "firefox-esr",
    "initdb": "postgresql",
    "jq": "jq",
    "nginx": "nginx",
    "node": "nodejs",
    "npm": "npm",
    "openssl": "openssl",
    "systemd-analyze": "systemd",
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
}
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find(name):
    postgresql = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [*postgresql, os.environ.get("PATH", ""), "/usr/sbin", FETCHED / "bin"]
    return shutil.which(name, path=os.pathsep.join(map(str, folders)))


def find_browser(playwright):
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else [*BROWSERS, playwright.chromium.executable_path]
    return next(filter(None, map(find, names)), None)
