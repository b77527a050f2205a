"""A game's rules in short. Its other pages fetch them as a `part`, and keep that for when the signal goes."""

from fastapi import APIRouter, Request, Response

from app.services.core.games import read_game
from app.services.teaching.lesson import lesson_of
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.live.in_turn import InTurn
from app.web.render.templates import fragment, page
from app.words.names import Names

router = APIRouter()


@router.get("/games/{game_id}/rules")
def rules_page(request: Request, game_id: str, part: bool = False) -> Response:
    backend = site_of(request).backend
    game = read_game(backend, game_id)
    lesson, names = lesson_of(backend, game), Names.of(game, language_of(request))
    if not part:
        return InTurn(
            request, game_id, lambda: page(request, "teaching/rules.html", {"lesson": lesson, "names": names})
        )

    def make() -> Response:
        return fragment("teaching/rules_part.html", names, {"lesson": lesson})

    return InTurn(request, game_id, make, audience="part", edition=(lesson.edition, names.edition))
