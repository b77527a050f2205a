"""The server's administrator gives other organisers keys of their own."""

from fastapi import APIRouter, Request, Response

from app.reading import validate
from app.services.access.organisers import NewOrganiser, add_organiser, change_key, list_organisers
from app.web.auth.server_owner import ServerOwner
from app.web.http import paths
from app.web.http.addresses import own_origin, phone_origin
from app.web.http.forms import Text
from app.web.http.site import site_of
from app.web.render.templates import go_to, page

KEYS = f"{paths.ORGANISER}/keys"

router = APIRouter(prefix=KEYS)


@router.get("")
def keys_page(request: Request, _: ServerOwner, show: str = "") -> Response:
    site = site_of(request)
    origin = phone_origin(request, site.settings) or own_origin(request)
    return page(
        request, "organiser/keys/page.html", {"holders": list_organisers(site.backend), "origin": origin, "shown": show}
    )


@router.post("")
def add(request: Request, _: ServerOwner, name: Text) -> Response:
    holder = add_organiser(site_of(request).backend, validate(NewOrganiser, {"name": name}))
    return go_to(request, f"{KEYS}?show={holder.id}")


@router.post("/{organiser_id}/withdraw")
def withdraw(request: Request, _: ServerOwner, organiser_id: str) -> Response:
    change_key(site_of(request).backend, organiser_id, withdraw=True)
    return go_to(request, f"{KEYS}?show={organiser_id}")


@router.post("/{organiser_id}/give")
def give(request: Request, _: ServerOwner, organiser_id: str) -> Response:
    change_key(site_of(request).backend, organiser_id, withdraw=False)
    return go_to(request, f"{KEYS}?show={organiser_id}")
