"""How phones reach this laptop: by its Wi-Fi, a tunnel or a server. And the test with a phone."""

import sys
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from app.services.network.phone_test import begin_test, read_test
from app.services.network.tunnel_choice import TunnelChoice, named_tunnel
from app.web.auth.roles import Organiser
from app.web.auth.server_owner import ServerOwner
from app.web.http import paths
from app.web.http.addresses import phone_origin, phone_origins
from app.web.http.site import Site, site_of
from app.web.render.templates import go_to, page

router = APIRouter(prefix=paths.ORGANISER)

NETWORK = f"{paths.ORGANISER}/network"
Way = Literal["wifi", "tunnel", "server"]
Pasted = Annotated[str, Form(max_length=3000)]


def _way_in_use(site: Site) -> Way:
    return "server" if site.settings.public_url else "tunnel" if site.tunnel.choice.is_on else "wifi"


def _standing(request: Request) -> dict[str, object]:
    site = site_of(request)
    choice, (test_id, arrived_at) = site.tunnel.choice, read_test(site.backend)
    origin = phone_origin(request, site.settings)
    # A laptop on a cable and a Wi-Fi has two, and only a phone can tell which is its own.
    others = phone_origins(site.settings, request.url.port or 80) if _way_in_use(site) == "wifi" else []
    others = [each for each in others if each != origin]
    return {
        "way_in_use": _way_in_use(site),
        "origin": None if choice.is_on and not site.tunnel.state.origin else origin,
        "other_origins": others,
        "tunnel": site.tunnel.state,
        "lasting_origin": choice.lasting_origin,
        "has_just_moved": site.tunnel.has_just_moved,
        "may_fall_asleep": site.may_fall_asleep,
        "test_id": test_id,
        "arrived_at": arrived_at if arrived_at in (origin, *others) else None,
    }


@router.get("/network")
def network_page(request: Request, _: ServerOwner, way: Way | None = None) -> Response:
    site = site_of(request)
    context = {
        "way": way or _way_in_use(site),
        "target": site.tunnel.target,
        "program": site.tunnel.target and site.tunnel.program,
        "platform": sys.platform,
    }
    return page(request, "organiser/network/page.html", _standing(request) | context)


@router.get("/network/standing")
def standing_part(request: Request, _: ServerOwner) -> Response:
    return page(request, "organiser/network/standing.html", _standing(request))


@router.get("/network/alarms")
def alarms_part(request: Request, _: Organiser) -> Response:
    return page(request, "organiser/network/alarms.html", _standing(request))


@router.post("/network/test")
def test_with_phone(request: Request, _: ServerOwner) -> Response:
    begin_test(site_of(request).backend)
    return page(request, "organiser/network/standing.html", _standing(request))


@router.post("/network/tunnel")
def switch_tunnel_on(request: Request, _: ServerOwner) -> Response:
    tunnel = site_of(request).tunnel
    tunnel.choose(tunnel.choice.model_copy(update={"is_on": True}))
    return go_to(request, NETWORK)


@router.post("/network/tunnel/off")
def switch_tunnel_off(request: Request, _: ServerOwner) -> Response:
    tunnel = site_of(request).tunnel
    tunnel.choose(tunnel.choice.model_copy(update={"is_on": False}))
    return go_to(request, f"{NETWORK}?way=tunnel")


@router.post("/network/tunnel/named")
def use_named_tunnel(request: Request, _: ServerOwner, secret: Pasted = "", address: Pasted = "") -> Response:
    tunnel = site_of(request).tunnel
    tunnel.choose(named_tunnel(secret, address, tunnel.choice.token))
    return go_to(request, NETWORK)


@router.post("/network/tunnel/forget")
def forget_named_tunnel(request: Request, _: ServerOwner) -> Response:
    tunnel = site_of(request).tunnel
    tunnel.choose(TunnelChoice())
    return go_to(request, f"{NETWORK}?way=tunnel")
