"""The print kit, the diplomas and the results file."""

from dataclasses import replace
from typing import Literal

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from app.models.game import Game
from app.refusals import NotFoundError
from app.rules.ranks import number_of
from app.services.access import typed_codes
from app.services.core.input_shapes import MAX_ROUNDS
from app.services.organising.rehearsal import as_set_up
from app.services.views.paper import read_paper_view
from app.web.auth.roles import GameOrganiser, game_of
from app.web.http import paths
from app.web.http.heavy_work import ONE_AT_A_TIME
from app.web.http.printed_address import printed_address
from app.web.http.site import site_of
from app.web.paper.kit import DIPLOMAS, ITEMS, PLAYER_DIPLOMAS, TEAM_DIPLOMAS, Item
from app.web.paper.pdf import installed_browsers, pdf_of
from app.web.paper.results_csv import results_csv
from app.web.paper.sheets import Sheet
from app.web.paper.standalone import standalone_document
from app.web.paper.typography import tie_short_words
from app.web.render.templates import page, render
from app.words.cards import card_faces
from app.words.house_rules import house_rule
from app.words.names import Names
from app.words.specials import effect_fine_print

router = APIRouter(prefix=paths.ORGANISER + "/games/{game_id}")


class Press:
    """Sets one game's sheets in the game's language, whatever the browser's. A thumbnail gives no secret away."""

    def __init__(self, request: Request, game: Game, *, for_thumbnails: bool = False) -> None:
        site = site_of(request)
        view = read_paper_view(site.backend, game)
        self.game = replace(view, is_finished=False) if for_thumbnails else view
        self.with_secrets = not for_thumbnails
        # Paper is for the rounds to come, so it has the latest values.
        self.names = replace(Names.of(game, game.setup.options.language), round=MAX_ROUNDS + 1)
        self.address = printed_address(request)
        self.origin = self.address.origin

    def set(self, sheets: list[Sheet]) -> Markup:
        context = {
            "sheets": sheets,
            "game": self.game,
            "names": self.names,
            "origin": self.origin,
            "with_secrets": self.with_secrets,
            "faces": card_faces(self.game.rules),
            "effect_fine_print": effect_fine_print,
            "house_rule": house_rule,
            "card_number": number_of,
            "display_code": typed_codes.display,
        }
        html = render("print/sheets.html", self.names.language, context)
        return Markup(tie_short_words(html) if self.names.language == "cs" else html)


@router.get("/print", dependencies=[ONE_AT_A_TIME])
def menu_page(request: Request, call: GameOrganiser) -> Response:
    press = Press(request, as_set_up(game_of(request, call.game_id)), for_thumbnails=True)
    diplomas = {"teams": TEAM_DIPLOMAS, "players": PLAYER_DIPLOMAS}
    context = {"press": press, "game": press.game, "items": ITEMS, "diplomas": diplomas}
    return page(request, "print/menu.html", context | _pdf_offer(request))


@router.get("/print/{item}", dependencies=[ONE_AT_A_TIME])
def item_page(request: Request, call: GameOrganiser, item: str) -> Response:
    if item not in ITEMS:
        raise NotFoundError("no_such_page")
    return _preview(request, as_set_up(game_of(request, call.game_id)), ITEMS[item], item)


@router.get("/pdf/{item}")
def pdf_file(request: Request, call: GameOrganiser, item: str) -> Response:
    game = game_of(request, call.game_id)
    if item in DIPLOMAS:
        chosen, press = DIPLOMAS[item], Press(request, _for_diplomas(game))
    elif item in ITEMS:
        chosen, press = ITEMS[item], Press(request, as_set_up(game))
    else:
        raise NotFoundError("no_such_page")
    # With no address for pictures, they stand in the document.
    press.names = replace(press.names, pictures_at="")
    context = {"game": press.game, "item": chosen, "printed": press.set(chosen.sheets(press.game))}
    pdf = pdf_of(standalone_document(press.names.language, context), site_of(request).settings)
    headers = {"Content-Disposition": f'attachment; filename="street-capture-{item}.pdf"'}
    return Response(pdf, media_type="application/pdf", headers=headers)


@router.get("/diplomas")
def diplomas_page(request: Request, call: GameOrganiser, each: Literal["team", "player"] = "team") -> Response:
    key = f"{each}-diplomas"
    return _preview(request, _for_diplomas(game_of(request, call.game_id)), DIPLOMAS[key], key, diplomas_for=each)


@router.get("/results.csv")
def results_file(request: Request, call: GameOrganiser) -> Response:
    game = read_paper_view(site_of(request).backend, game_of(request, call.game_id))
    headers = {"Content-Disposition": 'attachment; filename="results.csv"'}
    return Response(results_csv(game), media_type="text/csv; charset=utf-8", headers=headers)


def _for_diplomas(game: Game) -> Game:
    """A rehearsal that was played to its end shows its own results; blank diplomas are for the real day."""
    return game if game.is_finished else as_set_up(game)


def _pdf_offer(request: Request) -> dict[str, object]:
    return {"makes_pdf": bool(installed_browsers(site_of(request).settings))}


def _preview(request: Request, game: Game, item: Item, key: str, diplomas_for: str | None = None) -> Response:
    press = Press(request, game)
    context = {"press": press, "game": press.game, "item": item, "key": key, "diplomas_for": diplomas_for}
    context |= _pdf_offer(request)
    return page(request, "print/preview.html", context | {"is_rehearsal": game.setup.rehearsal is not None})
