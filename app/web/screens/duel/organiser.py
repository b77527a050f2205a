"""The organiser's say over the duel: guests' tables and the deck. They are the whole server's, so only its owner's."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from app.models.duel import Guests
from app.refusals import InvalidError
from app.services.access.organisers import OWNER
from app.services.duel import options
from app.services.duel.deck_file import read_deck
from app.services.duel.opening import close_table
from app.services.duel.views import list_tables
from app.web.auth.roles import Organiser
from app.web.auth.server_owner import ServerOwner
from app.web.http import paths
from app.web.http.forms import Number
from app.web.http.language import language_of
from app.web.http.site import site_of
from app.web.render.templates import go_to, notice, page
from app.words.catalogue import translations
from app.words.duel import DuelWords

PATH = f"{paths.ORGANISER}/duel"

router = APIRouter(prefix=PATH)


@router.get("")
def options_page(request: Request, owner: Organiser) -> Response:
    backend, language = site_of(request).backend, language_of(request)
    chosen = options.read_options(backend)
    deck = read_deck(options.deck_in_use(chosen))
    tables = list_tables(backend) if owner == OWNER else []
    context = {
        "is_owner": owner == OWNER,
        "options": chosen,
        "most_guest_tables": options.MOST_GUEST_TABLES,
        "deck": deck,
        "words": DuelWords(language, deck.factions),
        "tables": [(view, DuelWords(language, view.factions, len(view.seats))) for view in tables],
    }
    return page(request, "duel/organiser.html", context)


@router.post("/guests")
def admit_guests(request: Request, _: ServerOwner, guests: Annotated[Guests, Form()], tables: Number) -> Response:
    options.admit_guests(site_of(request).backend, guests, tables)
    return notice(translations(language_of(request)).gettext("The rules for guests are saved."))


@router.get("/deck.json")
def download_deck(request: Request, _: Organiser) -> Response:
    text = options.deck_in_use(options.read_options(site_of(request).backend))
    headers = {"Content-Disposition": 'attachment; filename="duel_deck.json"'}
    return Response(text, media_type="application/json", headers=headers)


@router.post("/deck")
def upload_deck(request: Request, _: ServerOwner, deck: UploadFile | None = None) -> Response:
    if deck is None or not deck.filename:
        raise InvalidError("duel_deck_missing")
    options.upload_deck(site_of(request).backend, deck.file.read())
    return go_to(request, PATH)


@router.post("/deck/restore")
def restore_deck(request: Request, _: ServerOwner) -> Response:
    options.restore_shipped_deck(site_of(request).backend)
    return go_to(request, PATH)


@router.post("/tables/{table_id}/close")
def close(request: Request, _: ServerOwner, table_id: str) -> Response:
    close_table(site_of(request).backend, table_id)
    return go_to(request, PATH)
