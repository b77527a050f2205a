"""Every figure in the manual's table of limits is the code's, lets its own size through, and refuses one more."""

import re

import pytest

from app.refusals import RefusalError
from tests.guards.limits import in_games, of_files, of_server  # noqa: F401
from tests.guards.limits.limit import LIMITS
from tests.support.commands import ROOT
from tests.support.moving import another_server
from tests.support.servers import FakeClock

FIGURE = re.compile(r"\d[\d,.]*|\b(?:two|three|four|five|six|seven|eight|nine|ten|dozen|hundred|thousand)\b", re.I)


def table():
    section = (ROOT / "docs/reliability.md").read_text("utf-8").split("\n## Limits\n")[1].split("\n#")[0]
    return dict(re.findall(r"^\| (.*?) \| (.*) \|$", section, re.MULTILINE)[1:])


def untried(row, text):
    """The figures that no limit's words cover."""
    phrases = (re.escape(each.words) for each in LIMITS if each.row == row)
    found = (found for phrase in phrases for found in re.finditer(rf"(?<![\d,.]){phrase}(?![\d]|[,.]\d)", text))
    covered = {place for each in found for place in range(*each.span())}
    return [each[0] for each in FIGURE.finditer(text) if each.start() not in covered]


def test_every_figure_in_the_table_has_a_trial():
    missing = {row: figures for row, text in table().items() if (figures := untried(row, text))}
    assert missing == {}, "Give each a @limit in tests/guards/limits"


def test_the_table_has_every_limit_with_the_codes_figure():
    rows = table()
    assert [(each.row, each.words) for each in LIMITS if each.words not in rows.get(each.row, "")] == []


def test_a_new_or_changed_figure_is_noticed():
    assert untried("A game", "18 teams, 99 rounds, 7 dogs and three cats") == ["18", "7", "three"]


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with another_server(tmp_path_factory.mktemp("limits"), FakeClock()) as server:
        yield server


@pytest.mark.parametrize("limit", LIMITS, ids=lambda limit: limit.trial.__name__)
def test_both_sides(shared_server, monkeypatch, limit):
    most = limit.most(monkeypatch)
    limit.trial(shared_server, most)
    with pytest.raises(RefusalError) as caught:
        limit.trial(shared_server, most + 1)
    assert caught.value.code == limit.refusal
