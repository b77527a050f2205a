"""The form that creates a game."""

from typing import Annotated
from zoneinfo import available_timezones

from fastapi import APIRouter, Depends, File, Request, Response, UploadFile

from app.maps.board_file import BoardFile, demo_board, read_board
from app.reading import SHORT_NAME_LENGTH, tidy, validate
from app.refusals import InvalidError, RefusalError
from app.services.creation import COLOURS, MAX_PLAYERS, SYMBOLS, NewGame, create_game
from app.web import paths
from app.web.errors import names_for
from app.web.forms import Number, Text, Texts
from app.web.rendering import go_to, page
from app.web.roles import Organiser, page_organiser
from app.web.site import site_of
from app.words.terms import TEAM_NAMES

router = APIRouter(prefix=paths.ORGANISER, dependencies=[Depends(page_organiser)])


@router.get("/new")
def form_page(request: Request) -> Response:
    gettext = names_for(request).gettext
    context = {
        "teams": [
            (colour, symbol, gettext(TEAM_NAMES[colour])) for colour, symbol in zip(COLOURS, SYMBOLS, strict=True)
        ],
        "time_zones": sorted(available_timezones()),
        "demo_town": demo_board().name,
    }
    return page(request, "organiser/new.html", context)


@router.post("/new")
def create(
    request: Request,
    owner: Organiser,
    team_names: Texts,
    team_players: Texts,
    round_minutes: Number,
    report_minutes: Number,
    time_zone: Text,
    name: Text = "",
    starts_at: Text = "",
    organiser_phone: Text = "",
    board: Annotated[UploadFile | None, File()] = None,
) -> Response:
    if not tidy(name):
        raise InvalidError("game_unnamed")
    typed = zip(COLOURS, team_names, team_players, strict=False)
    wanted = {
        "name": name,
        "teams": [_team(request, number, *team) for number, team in enumerate(typed, 1)],
        "round_seconds": round_minutes * 60,
        "report_seconds": report_minutes * 60,
        "starts_at": starts_at or None,
        "time_zone": time_zone,
        "organiser_phone": organiser_phone,
    }
    game = create_game(site_of(request).backend, validate(NewGame, wanted), _uploaded_board(board), owner)
    return go_to(request, paths.organised(game.id))


def _team(request: Request, number: int, colour: str, name: str, typed_players: str) -> dict[str, object]:
    """Players are a nickname a line, or just how many there are."""
    if not tidy(name):
        raise InvalidError("team_unnamed", number=number)
    players = [str(tidy(line)) for line in typed_players.splitlines() if tidy(line)]
    is_a_count = len(players) == 1 and players[0].isdecimal() and len(players[0]) < 5
    count = int(players[0]) if is_a_count else len(players)
    if not 1 <= count <= MAX_PLAYERS:
        raise InvalidError("team_size", name=name, count=count, limit=MAX_PLAYERS)
    if is_a_count:
        players = [names_for(request).gettext("Player %(number)s") % {"number": each + 1} for each in range(count)]
    for each in (name.strip(), *players):
        if len(each) > SHORT_NAME_LENGTH:
            raise InvalidError("name_too_long", name=each[:100], limit=SHORT_NAME_LENGTH)
    return {"id": colour, "name": name, "players": players}


def _uploaded_board(upload: UploadFile | None) -> BoardFile | None:
    if upload is None or not upload.filename:
        return None
    try:
        return read_board(upload.file.read())
    except RefusalError as refusal:
        raise refusal.inside("in_file", file=upload.filename) from None
