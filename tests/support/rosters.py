"""Rosters in the forms that people save them in."""

from io import BytesIO

import pytest
from openpyxl import Workbook

from app.refusals import RefusalError
from app.services.rosters import read_roster
from app.words.refusals import explain


def workbook_of(sheets, change=None):
    """A worksheet is a list of rows, or a text with "/" between rows and ";" between cells."""
    workbook, raw = Workbook(), BytesIO()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in [line.split(";") for line in rows.split("/")] if isinstance(rows, str) else rows:
            sheet.append([cell or None for cell in row])
    if change:
        change(sheet)
    workbook.save(raw)
    return raw.getvalue()


def refusal_of(raw):
    with pytest.raises(RefusalError) as caught:
        read_roster(raw.encode() if isinstance(raw, str) else raw)
    return explain(caught.value)
