"""What the manual points at is there."""

import re
from pathlib import Path

import pytest

from app.settings import PREFIX, Settings
from tests.support.commands import ROOT
from tests.support.routes import every_route

PAGES = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@PAGES
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


@PAGES
def test_files_and_variables_exist(page):
    text = page.read_text("utf-8")
    paths = re.findall(r"`((?:app|tests|docs|data|deploy|benchmarks|alembic|\.ci)/[\w./-]*)`", text)
    assert [path for path in paths if not Path(ROOT, path).exists()] == []
    assert {name.lower() for name in re.findall(rf"{PREFIX}(\w+)", text)} <= set(Settings.model_fields)


@PAGES
def test_addresses_are_served(page):
    addresses = re.findall(r"`(?:[A-Z]+ )?(/(?:api|games|organiser|duel)[\w/{}.-]*)[`?\[]", page.read_text("utf-8"))
    beginnings = [re.sub(r"{.*?}", "{}", f"{route.path}/") for route in every_route()]
    unknown = [
        each
        for each in addresses
        if not any(path.startswith(re.sub(r"{.*?}", "{}", f"{each}/")) for path in beginnings)
    ]
    assert unknown == []
