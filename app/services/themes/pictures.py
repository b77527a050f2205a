"""A theme's pictures. Only their pixels are kept, so nothing else that a file carries reaches a browser."""

import hashlib
import io
import warnings
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import dataclass

from PIL import Image, ImageOps

from app.maps.pictures import is_other_picture
from app.refusals import InvalidError, TooLargeError

MEGABYTE = 1_000_000
MAX_UPLOAD_MEGABYTES = 15
MAX_MEGAPIXELS = 52
# Of all of a theme's pictures together, as they are stored.
MAX_TOTAL_MEGABYTES = 4
# The longer side in pixels: of a rank's or a team's picture, and of one that fills the projector.
EMBLEM, SCENE = 400, 1400


@dataclass(frozen=True, slots=True)
class Picture:
    id: str
    # WebP in base64.
    text: str

    @classmethod
    def of(cls, webp: bytes) -> "Picture":
        return cls(hashlib.sha256(webp).hexdigest()[:16], b64encode(webp).decode())


def redrawn(raw: bytes, side: int) -> Picture:
    """Upright, no larger than is needed, and without the place and time at which a phone took it."""
    if len(raw) > MAX_UPLOAD_MEGABYTES * MEGABYTE:
        raise TooLargeError("picture_file_too_large", limit=MAX_UPLOAD_MEGABYTES)
    if is_other_picture(raw[:12]) or raw.lstrip().startswith(b"<"):
        raise InvalidError("picture_format_unknown")
    too_large = TooLargeError("picture_too_large", limit=MAX_MEGAPIXELS)
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(raw), formats=("JPEG", "PNG", "GIF", "WEBP", "BMP"))
            if opened.width * opened.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            opened.draft(None, (2 * side, 2 * side))
            upright = _in_colour(ImageOps.exif_transpose(opened))
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InvalidError("picture_damaged") from error
    upright.thumbnail((side, side), Image.Resampling.LANCZOS)
    upright.info.clear()
    encoded = io.BytesIO()
    upright.save(encoded, "WEBP", quality=80)
    return Picture.of(encoded.getvalue())


def _in_colour(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # A scanner's 16 bits of grey would be clipped to white.
        picture = picture.point(lambda grey: grey / 256)
    return picture.convert("RGBA")


def check_total(pictures: Mapping[str, str]) -> None:
    if sum(map(len, pictures.values())) * 3 / 4 > MAX_TOTAL_MEGABYTES * MEGABYTE:
        raise TooLargeError("pictures_too_large", limit=MAX_TOTAL_MEGABYTES)


def is_as_stored(picture_id: str, text: str) -> bool:
    """Whether `redrawn` could have written it. A game's file keeps its pictures byte for byte."""
    try:
        webp = b64decode(text, validate=True)
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(webp), formats=("WEBP",))
        is_bare = not opened.info.keys() & {"exif", "xmp", "icc_profile"} and not getattr(opened, "is_animated", False)
        is_whole = int.from_bytes(webp[4:8], "little") + 8 == len(webp)
        if max(opened.size) > SCENE or not is_bare or not is_whole:
            return False
        opened.load()
    except (OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError):
        return False
    return Picture.of(webp).id == picture_id
