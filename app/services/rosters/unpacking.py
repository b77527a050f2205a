"""Opens an XLSX file's zip, and refuses one that holds far more than any roster."""

from contextlib import suppress
from io import BytesIO
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from app.refusals import InvalidError, TooLargeError

MAX_UNPACKED = 5_000_000
MAX_PARTS = 1000
MAX_ELEMENTS = 100_000


def stated_size(raw: bytes) -> int:
    """As much as will be unpacked of it. That is nothing, if it is no zip or says that it is too large."""
    with suppress(Exception), ZipFile(BytesIO(raw)) as archive:
        size = sum(part.file_size for part in archive.infolist())
        return size if size <= MAX_UNPACKED else 0
    return 0


def unpacked(raw: bytes) -> BytesIO:
    """A zip that is not compressed, so that no reader can be surprised by a part whose stated size was false."""
    plain, elements = BytesIO(), _Elements()
    with ZipFile(BytesIO(raw)) as archive, ZipFile(plain, "w") as copy:
        parts = {part.filename: part for part in archive.infolist()}
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts.values()) > MAX_UNPACKED:
            raise TooLargeError("roster_too_large")
        for name, part in parts.items():
            # Python unpacks the other methods with no bound.
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise InvalidError("roster_format")
            with archive.open(part) as source:
                content = source.read(part.file_size)
            elements.count_in(content)
            copy.writestr(name, content)
    return plain


class _Elements:
    """Counted by a parser, since a search of the bytes is fooled by another encoding."""

    def __init__(self) -> None:
        self._count = 0

    def count_in(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.StartDoctypeDeclHandler = self._one_more, self._refuse_definitions
        # Pictures are no XML, and damaged XML is for its reader to refuse.
        with suppress(expat.ExpatError):
            parser.Parse(content, True)

    def _one_more(self, *_: object) -> None:
        self._count += 1
        if self._count > MAX_ELEMENTS:
            raise TooLargeError("roster_too_large")

    def _refuse_definitions(self, *_: object) -> None:
        raise InvalidError("roster_format")
