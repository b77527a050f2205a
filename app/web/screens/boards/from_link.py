"""A town from a link. Its map data goes to the browser, which then imports it like any file."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from app.maps.links import place_in
from app.services.boards.overpass import LARGEST_RADIUS, Overpass
from app.web.auth.roles import Organiser
from app.web.http.site import site_of
from app.web.screens.boards._paths import LIBRARY

router = APIRouter(prefix=LIBRARY)


class Pasted(BaseModel):
    link: str = Field(max_length=2000)


@router.post("/fetch")
async def fetch_town(request: Request, owner: Organiser, pasted: Pasted) -> Response:
    site, place = site_of(request), place_in(pasted.link)
    found = await site.backend.one(Overpass).surroundings(site.settings.overpass_url, place, site.backend.steady)
    answers = "lat={:.6f}&lon={:.6f}&largest_radius={}".format(*place, LARGEST_RADIUS)
    return Response(found, headers={"Import-With": answers}, media_type="application/json")
