"""What the organiser's phone opens, to show that phones get through."""

from fastapi import APIRouter, Request, Response

from app.services.network.phone_test import note_arrival
from app.web.http.addresses import is_loopback, local_addresses, own_origin
from app.web.http.site import site_of
from app.web.render.templates import page

router = APIRouter()


@router.get("/hello/{test_id}")
def hello(request: Request, test_id: str) -> Response:
    # The laptop always reaches itself, whatever its firewall does to phones.
    is_own_address = request.client is not None and request.client.host in local_addresses()
    is_laptop = is_own_address or is_loopback(request.url.hostname or "localhost")
    if not is_laptop:
        note_arrival(site_of(request).backend, test_id, own_origin(request))
    return page(request, "public/hello.html", {"is_laptop": is_laptop})
