"""A tunnel's requests all come from this computer, over plain HTTP. Here they get back their visitor and HTTPS."""

from urllib.parse import quote

from starlette.datastructures import Headers
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from app.services.network.tunnel import Tunnel
from app.web.http.addresses import is_loopback

# Cloudflare overwrites it, so a visitor cannot choose it.
_VISITOR = "cf-connecting-ip"


class TunnelEntrance:
    """Being from loopback gives no right here or anywhere. It only says whose headers are Cloudflare's."""

    def __init__(self, app: ASGIApp, tunnel: Tunnel) -> None:
        self._app = app
        self._tunnel = tunnel

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and self._tunnel.choice.is_on and _is_from_here(scope):
            headers, origin = Headers(scope=scope), self._tunnel.state.origin
            if _VISITOR in headers or f"https://{headers.get('host')}" == origin:
                if origin and headers.get("x-forwarded-proto") == "http":
                    # Somebody typed the address, and their browser would drop every Secure cookie.
                    await RedirectResponse(origin + quote(scope["path"]), 307)(scope, receive, send)
                    return
                scope["scheme"], scope["client"] = "https", (headers.get(_VISITOR, "tunnel")[:45], 0)
                carries_streams = self._tunnel.choice.lasting_origin is not None
                scope.setdefault("state", {}).update(is_tunnelled=True, carries_streams=carries_streams)
        await self._app(scope, receive, send)


def _is_from_here(scope: Scope) -> bool:
    client, server = scope.get("client"), scope.get("server")
    return bool(client and server and (client[0] == server[0] or is_loopback(client[0])))
