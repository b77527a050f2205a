"""The manual, which is there when the internet is not."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, RedirectResponse

from app.refusals import NotFoundError
from app.web.http.language import language_of
from app.web.render.manual import manual_files, manual_page
from app.web.render.templates import page

router = APIRouter(prefix="/manual")

GUIDES = {"cs": "organiser.cs.md", "en": "organiser.md"}


@router.get("")
async def guide(request: Request) -> Response:
    return RedirectResponse(f"/manual/{GUIDES[language_of(request)]}", 303)


@router.get("/{name:path}")
def manual(request: Request, name: str) -> Response:
    if name not in manual_files():
        raise NotFoundError("no_such_page")
    if not name.endswith(".md"):
        return FileResponse(manual_files()[name])
    others = {each: manual_page(each) for each in manual_files() if each.endswith(".md") and each != name}
    # Switching the language on a guide leads to the other guide.
    here = {"here": "/manual"} if name in GUIDES.values() else {}
    return page(request, "public/manual.html", {"manual": manual_page(name), "others": others} | here)
