"""Small workbooks that claim to be huge."""

import io
import tracemalloc
from datetime import date
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from openpyxl.comments import Comment

from app.services.rosters import read_roster
from app.services.rosters.workbooks import sheets_of
from tests.support.rosters import refusal_of, workbook_of

ROWS = "Tým;Hráč/A;Jan/B;Eva"
END = b"</sheetData>"


def commented(sheet):
    sheet["A1"].comment = Comment("Check this", "Jana")


def changed(part, old, new, raw=None, method=ZIP_DEFLATED, encoding="utf-8"):
    packed = io.BytesIO()
    raw = raw or workbook_of({"List": ROWS}, commented)
    with ZipFile(io.BytesIO(raw)) as before, ZipFile(packed, "w", method) as after:
        for name in before.namelist():
            content = before.read(name)
            if name.endswith(part):
                assert old in content
                content = content.replace(old, new, 1).decode().encode(encoding)
            after.writestr(name, content)
    return packed.getvalue()


def peak_of(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        ("comment1.xml", b'ref="A1"', b'ref="A1:CZ9000"'),
        ("sheet1.xml", b'ref="A1:B3"', b'ref="A1:XFD1048576"'),
        ("sheet1.xml", END, END + b'<hyperlinks><hyperlink display=">" ref="D1:CZ9000" location="A1"/></hyperlinks>'),
        ("sheet1.xml", END, END + b'<mergeCells><mergeCell ref="DA5000:XFD1048576"/></mergeCells>'),
        ("sheet1.xml", END, b'<row r="1048576"><c r="XFD1048576" s="0"/></row>' + END),
    ],
    ids=["a comment", "the dimension", "a link", "a far merge", "a far empty cell"],
)
def test_what_only_claims_cells_costs_nothing(part, old, new):
    raw = changed(part, old, new)
    roster, peak = peak_of(lambda: read_roster(raw))
    assert (roster.teams, peak < 5_000_000) == ({"A": ["Jan"], "B": ["Eva"]}, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_limits_hold_in_any_encoding(encoding):
    merge = END + b'<mergeCells><mergeCell ref="A1:CV99999"/></mergeCells>'
    assert "too large" in refusal_of(changed("sheet1.xml", END, merge, encoding=encoding))
    many = workbook_of({f"List{number}": ROWS for number in range(21)})
    assert "more than 20" in refusal_of(changed("xl/workbook.xml", b"", b"", many, encoding=encoding))


def test_a_text_counts_each_time_that_it_is_used():
    def merge_down(sheet):
        for column in "CDEFG":
            sheet[f"{column}1"] = "a\n" * 400
            sheet.merge_cells(f"{column}1:{column}40")

    assert "too large" in refusal_of(workbook_of({"List": ROWS}, merge_down))


def test_a_part_whose_stated_size_is_false_is_not_unpacked():
    raw = bytearray(changed("sheet1.xml", END, b" " * 20_000_000 + END))
    entry = raw.rindex(b"xl/worksheets/sheet1.xml") - 46
    raw[entry + 24 : entry + 28] = (100).to_bytes(4, "little")
    refusal, peak = peak_of(lambda: refusal_of(bytes(raw)))
    assert ("cannot be read" in refusal, peak < 5_000_000) == (True, True)


def test_what_could_swell_unseen_is_refused():
    assert "cannot be read" in refusal_of(changed("sheet1.xml", b"", b"", method=ZIP_BZIP2))
    assert "cannot be read" in refusal_of(changed("sheet1.xml", b"", b'<!DOCTYPE a [<!ENTITY b "c">]>'))


def test_a_date_is_not_read_as_a_number():
    assert sheets_of(workbook_of({"List": [["Jan", date(2015, 3, 4), 7]]}))["List"][0].texts == [
        "Jan",
        "2015-03-04 00:00:00",
        "7",
    ]
