"""Who is asking at a duel's table. There are no accounts: a browser is known by a secret in a cookie."""

from typing import Annotated

from fastapi import Depends, Request, Response

from app.refusals import UnidentifiedError
from app.services.access.tokens import new_token
from app.services.duel.tables import TableCall, actor_of, phone_of, read_table, require_member
from app.web.auth.roles import cookie, remember, request_key
from app.web.http.site import site_of

PHONE_COOKIE = "duellist"
LAST_TABLE_COOKIE = "last_table"
_SHORTEST_SECRET = 20


def phone(request: Request) -> str:
    """A browser with no secret gets one here, which `keep_phone` sends to it."""
    if not hasattr(request.state, "duel_secret"):
        kept = cookie(request, PHONE_COOKIE)
        request.state.duel_secret = kept if len(kept) >= _SHORTEST_SECRET else new_token()
    return phone_of(request.state.duel_secret)


def keep_phone(request: Request, response: Response, table_id: str | None = None) -> Response:
    """Pages give the secret before it is needed, so that both halves of a double tap carry the same one."""
    if phone(request) != phone_of(cookie(request, PHONE_COOKIE)):
        remember(request, response, PHONE_COOKIE, request.state.duel_secret, path="/duel")
    if table_id:
        remember(request, response, LAST_TABLE_COOKIE, table_id, path="/duel")
    return response


def page_table_visitor(request: Request, table_id: str) -> TableCall:
    """Anybody who has the table's address."""
    backend = site_of(request).backend
    request.state.sitting = sitting = read_table(backend, table_id).sitting
    return TableCall(backend, table_id, phone(request), actor_of(sitting, phone(request)), request_key(request))


def page_duellist(request: Request, table_id: str) -> TableCall:
    """Somebody who has a seat at the table, or who opened it."""
    call = page_table_visitor(request, table_id)
    if not cookie(request, PHONE_COOKIE):
        raise UnidentifiedError("duel_not_seated")
    require_member(request.state.sitting, call.phone)
    return call


TableVisitor = Annotated[TableCall, Depends(page_table_visitor)]
Duellist = Annotated[TableCall, Depends(page_duellist)]
