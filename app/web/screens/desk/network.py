"""What the referees must know of the laptop: how its tunnel stands, and whether it may fall asleep."""

from fastapi import APIRouter, Request, Response

from app.web.auth.roles import Referee
from app.web.http.site import site_of
from app.web.render.templates import page

router = APIRouter()


@router.get("/games/{game_id}/desk/network")
def network_part(request: Request, _: Referee) -> Response:
    site = site_of(request)
    context = {
        "tunnel": site.tunnel.state,
        "has_just_moved": site.tunnel.has_just_moved,
        "may_fall_asleep": site.may_fall_asleep,
    }
    return page(request, "desk/network.html", context)
