"""A drawing as a thing that is made once and kept: its key, its stored form, and this process's memory of it."""

import hashlib
import json
import threading
import zlib
from collections import OrderedDict
from dataclasses import dataclass

import cachetools.func
import shapely
from markupsafe import Markup

from app.resources import PACKAGE

MOST_LETTERS_REMEMBERED = 32_000_000
_SOURCES = ("maps/*.py", "maps/drawing/**/*.py", "rules/board.py", "templates/map/*")


@dataclass(frozen=True)
class Drawing:
    """`key` explains the numbers. `scale` is in drawing units to a metre; None where lengths on it mean nothing."""

    svg: Markup
    key: tuple[tuple[int, str], ...]
    scale: float | None
    # Where the streets of a board without geometry were put, which takes seconds to work out for a large one.
    places: tuple[tuple[str, float, float], ...] = ()


def packed(drawing: Drawing) -> bytes:
    return zlib.compress(json.dumps([drawing.svg, drawing.key, drawing.scale, drawing.places]).encode())


def unpacked(content: bytes) -> Drawing:
    svg, key, scale, places = json.loads(zlib.decompress(content))
    return Drawing(Markup(svg), tuple(map(tuple, key)), scale, tuple(map(tuple, places)))


@cachetools.func.lru_cache(None)
def code_version() -> str:
    """Taken from the code itself, so that nobody can forget to raise it."""
    digest = hashlib.sha256(shapely.__version__.encode())
    for path in sorted(path for pattern in _SOURCES for path in PACKAGE.glob(pattern)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


class Memory:
    """The drawings used last. It is bounded by their size, since one may be fifty times another."""

    def __init__(self) -> None:
        self._drawings: OrderedDict[str, Drawing] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: str) -> Drawing | None:
        with self._lock:
            if key in self._drawings:
                self._drawings.move_to_end(key)
            return self._drawings.get(key)

    def put(self, key: str, drawing: Drawing) -> None:
        with self._lock:
            self._drawings[key] = drawing
            letters = sum(len(each.svg) for each in self._drawings.values())
            while letters > MOST_LETTERS_REMEMBERED and len(self._drawings) > 1:
                letters -= len(self._drawings.popitem(last=False)[1].svg)

    def forget(self, key: str) -> None:
        with self._lock:
            self._drawings.pop(key, None)


MEMORY = Memory()
