"""The response of a route whose page takes work. The route returns at once, and holds no thread meanwhile."""

import asyncio
import gzip
from collections.abc import Callable, Hashable
from contextvars import copy_context

from fastapi import Request, Response
from starlette.types import Receive, Scope, Send

from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.live.shared_answers import Answer
from app.web.live.streams import until_disconnected

SMALLEST_COMPRESSED = 500


class InTurn(Response):
    """Requests with the same path, language and `audience` share what `make` gives, so it must fit them all.

    With an `edition`, such as the game's revision, the answer is also kept for as long as that stays the same.
    Cookies and headers that are set on this response go to this client alone.
    """

    def __init__(
        self,
        request: Request,
        subject: str,
        make: Callable[[], Response],
        audience: Hashable = None,
        edition: Hashable = None,
    ) -> None:
        self._answers, self._subject, self._make = site_of(request).broadcaster.answers, subject, make
        # It holds the supplier of maps.
        self._context = copy_context()
        self._is_gzip = "gzip" in request.headers.get("accept-encoding", "")
        self._key = request.scope["path"], language_of(request), self._is_gzip, audience, edition
        self._is_kept = edition is not None
        self.status_code, self.background, self.raw_headers = 200, None, []

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        making = asyncio.create_task(self._answers.get(self._subject, self._key, self._answer, keep=self._is_kept))
        leaving = asyncio.create_task(until_disconnected(receive))
        try:
            await asyncio.wait([making, leaving], return_when=asyncio.FIRST_COMPLETED)
            answer = making.result() if making.done() else Answer(204, (), b"")
        finally:
            making.cancel()
            leaving.cancel()
        headers = [*answer.headers, *self.raw_headers]
        await send({"type": "http.response.start", "status": answer.status, "headers": headers})
        await send({"type": "http.response.body", "body": answer.body})

    def _answer(self) -> Answer:
        """Compressed here, once, and not for each client on the event loop."""
        response = self._context.run(self._make)
        body, is_picture = bytes(response.body), response.headers.get("content-type") == "image/png"
        if self._is_gzip and len(body) >= SMALLEST_COMPRESSED and not is_picture:
            body = gzip.compress(body, compresslevel=6, mtime=0)
            response.headers.update({"Content-Encoding": "gzip", "Content-Length": str(len(body))})
            response.headers.add_vary_header("Accept-Encoding")
        return Answer(response.status_code, tuple(response.raw_headers), body)
