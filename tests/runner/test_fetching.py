from contextlib import nullcontext

import pytest

from tests.runner import fetching

BROWSER = "chromium-headless-shell"


@pytest.mark.parametrize(
    ("absent", "has_browser", "unpacked", "asks_playwright"),
    [
        ({BROWSER}, True, [], False),
        ({"initdb", "jq", "node", "systemd-analyze"}, True, ["jq", "postgresql"], False),
        ({BROWSER}, False, [BROWSER], True),
        ({BROWSER, "jq", "apt-get"}, False, [], True),
    ],
)
def test_only_what_is_lacking_is_fetched(monkeypatch, absent, has_browser, unpacked, asks_playwright):
    packages, commands = [], []
    monkeypatch.setattr(fetching, "sync_playwright", nullcontext)
    monkeypatch.setattr(fetching, "find", lambda name: name not in absent)
    monkeypatch.setattr(fetching, "find_browser", lambda _: has_browser)
    monkeypatch.setattr(fetching, "unpack", lambda names, _: packages.extend(names))
    monkeypatch.setattr(fetching.subprocess, "call", commands.append)
    fetching.fetch_programs()
    assert (packages, [command[2] for command in commands]) == (unpacked, ["playwright"] * asks_playwright)
