"""A private link on the screen, for another phone to scan."""

from fastapi import Request, Response

from app.models.access import Access
from app.services.access import typed_codes
from app.web.http import paths
from app.web.http.addresses import own_origin, phone_origin
from app.web.http.site import site_of
from app.web.render.error_answers import names_for
from app.web.render.templates import fragment


def link_context(request: Request, access: Access) -> dict[str, object]:
    origin = phone_origin(request, site_of(request).settings) or own_origin(request)
    link = origin + paths.link(access)
    return {"holder": access.actor, "origin": origin, "link": link, "code": typed_codes.display(access.code)}


def link_panel(request: Request, access: Access) -> Response:
    return fragment("parts/private_link.html", names_for(request), link_context(request, access), "#panel-body")
