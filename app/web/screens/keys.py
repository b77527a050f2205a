"""The server's owner gives other organisers keys of their own."""

from fastapi import APIRouter, Request, Response

from app.reading import validate
from app.services.organisers import NewOrganiser, add_organiser, change_key, list_organisers
from app.web import paths
from app.web.addresses import own_origin, phone_origin
from app.web.forms import Text
from app.web.owner import ServerOwner
from app.web.rendering import go_to, page
from app.web.site import site_of

KEYS = f"{paths.ORGANISER}/keys"

router = APIRouter(prefix=KEYS)


@router.get("")
def keys_page(request: Request, _: ServerOwner, show: str = "") -> Response:
    site = site_of(request)
    origin = phone_origin(request, site.settings) or own_origin(request)
    return page(request, "keys/page.html", {"holders": list_organisers(site.backend), "origin": origin, "shown": show})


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
