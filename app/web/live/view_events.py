"""A screen's changing part as a stream's event. All but the time is worked out where it is rendered, and only once."""

import hashlib
import struct
import zlib
from typing import Self

_SHORT = 100


class Packed(bytes):
    """A message that comes with its compressed form."""

    deflated: bytes


class ViewText(str):
    tag: str
    data: bytes
    deflated: bytes

    def __new__(cls, html: str) -> Self:
        text = super().__new__(cls, html)
        lines = html.encode()
        text.tag = tag_of(lines)
        lines = lines.replace(b"\r\n", b"\n").replace(b"\r", b"\n").replace(b"\n", b"\ndata: ")
        text.data = b"event: view\ndata: %b\n\n" % lines
        text.deflated = deflate(text.data)
        return text


def view_event(html: str, now: float) -> bytes:
    text = html if isinstance(html, ViewText) else ViewText(html)
    head = f"id: {now:.3f} {text.tag}\n".encode()
    message = Packed(head + text.data)
    message.deflated = deflate(head) + text.deflated
    return message


def tag_of(html: bytes) -> str:
    return f'"{hashlib.blake2b(html, digest_size=12).hexdigest()}"'


def deflate(message: bytes) -> bytes:
    """A piece that refers to nothing before it, so it is made once and fits into every listener's gzip stream."""
    if len(message) < _SHORT:
        # Deflate's stored block: packing a line or two would cost more than it saves.
        return struct.pack("<BHH", 0, len(message), len(message) ^ 0xFFFF) + message
    packer = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return packer.compress(message) + packer.flush(zlib.Z_FULL_FLUSH)
