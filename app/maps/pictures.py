"""Pictures of paper maps. Only their pixels are kept, so nothing else that a file carries reaches a browser."""

import io
import warnings
from dataclasses import dataclass

from PIL import Image, ImageOps

from app.refusals import InvalidError, TooLargeError

MAX_MEGAPIXELS = 110
LONGEST_SIDE = 2600
SHORTEST_SIDE = 100
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"II*\0", b"MM\0*")


@dataclass(frozen=True)
class Picture:
    jpeg: bytes
    width: int
    height: int


def is_picture(raw: bytes) -> bool:
    is_bitmap = raw.startswith(b"BM") and raw[6:10] == bytes(4)
    return raw.startswith(_SIGNATURES) or raw[8:12] == b"WEBP" or is_bitmap


def is_other_picture(raw: bytes) -> bool:
    """PDF, SVG, and the HEIC of phones."""
    return raw.startswith(b"%PDF") or raw[4:8] == b"ftyp" or b"<svg" in raw[:1000]


def read_picture(raw: bytes) -> Picture:
    """Upright, no larger than is needed, and without the place and time at which a phone took it."""
    too_large = TooLargeError("picture_too_large", limit=MAX_MEGAPIXELS)
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(raw), formats=("JPEG", "PNG", "GIF", "TIFF", "WEBP", "BMP"))
            if opened.width * opened.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            opened.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InvalidError("picture_damaged") from error
    if min(upright.size) < SHORTEST_SIDE:
        raise InvalidError("picture_too_small", limit=SHORTEST_SIDE)
    paper = Image.new("RGB", upright.size, "white")
    paper.paste(upright, mask=upright)
    encoded = io.BytesIO()
    paper.save(encoded, "JPEG", quality=85)
    return Picture(encoded.getvalue(), paper.width, paper.height)
