"""A private link on the screen, for another phone to scan."""

from fastapi import Request, Response

from app.models.access import Access
from app.services import codes
from app.web import paths
from app.web.addresses import own_origin, phone_origin
from app.web.errors import names_for
from app.web.rendering import fragment
from app.web.site import site_of


def link_context(request: Request, access: Access) -> dict[str, object]:
    origin = phone_origin(request, site_of(request).settings) or own_origin(request)
    link = origin + paths.join(access.token)
    return {"holder": access.actor, "origin": origin, "link": link, "code": codes.display(access.code)}


def link_panel(request: Request, access: Access) -> Response:
    return fragment("parts/private_link.html", names_for(request), link_context(request, access), "#panel-body")
