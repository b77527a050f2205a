"""A pytest plugin. In CI a skip fails, unless it is for the shared folder. Elsewhere the last line says how to mend it."""

import os
import re
from collections import Counter
from pathlib import Path

import pytest

from tests.runner.programs import PACKAGES, find

SHARED = "../shared"
CHECKERS = "node_modules"


def skip_for(name):
    pytest.skip(f"{name} is missing")


def program(name):
    """Skips the test where it is not installed."""
    return Path(find(name) or skip_for(name)).resolve()


def last_line(reasons):
    counted = Counter(reasons).most_common()
    lacking = {found[1] for reason, _ in counted if (found := re.fullmatch(r"(\S+) is missing", reason))}
    packages = sorted(PACKAGES[name] for name in lacking if name in PACKAGES)
    commands = [f"sudo apt-get install {' '.join(packages)}"] * bool(packages) + ["npm ci"] * (CHECKERS in lacking)
    mending = f" To mend that, run (on Debian): {' && '.join(commands)}" if commands else ""
    return f"Skipped {len(reasons)}: {'; '.join(f'{reason} ({count})' for reason, count in counted)}.{mending}"


def _reason(report):
    return report.longrepr[2].removeprefix("Skipped: ")


def _judged(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail") and SHARED not in _reason(report):
        report.outcome, report.longrepr = "failed", f"CI skips nothing: {_reason(report)}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _judged((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _judged((yield))


def pytest_unconfigure(config):
    terminal = config.pluginmanager.get_plugin("terminalreporter")
    if terminal and (skipped := terminal.stats.get("skipped")):
        terminal.write_line(last_line([_reason(report) for report in skipped]), yellow=True)
