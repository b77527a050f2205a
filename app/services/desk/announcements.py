"""What the desk tells the teams: announcements, and the number to call."""

from dataclasses import replace

from app.models.desk import Announcement
from app.models.game import Game
from app.refusals import NotFoundError, TooManyError
from app.services.access.permissions import OFFICIALS, only
from app.services.core.games import Call, Decision, change_game
from app.services.core.write_path import Change

MAX_ANNOUNCEMENTS = 500
RESEND_SECONDS = 10


@only(OFFICIALS)
def announce(call: Call, text: str, team_id: str | None = None) -> Game:
    def decide(game: Game, now: float) -> Decision:
        if team_id is not None:
            game.team(team_id)
        made = game.play.announcements
        if not call.request_key and made and _is_resend(made[-1], text, team_id, now):
            return None
        if len(made) >= MAX_ANNOUNCEMENTS:
            raise TooManyError("too_many_entries", limit=MAX_ANNOUNCEMENTS)
        play = replace(game.play, announcements=(*made, Announcement(len(made) + 1, text, now, team_id)))
        return Change(game.with_play(play), "announced", {"team": team_id, "text": text})

    return change_game(call, decide)


@only(OFFICIALS)
def withdraw(call: Call, number: int) -> Game:
    def decide(game: Game, _now: float) -> Decision:
        made = list(game.play.announcements)
        if not 1 <= number <= len(made):
            raise NotFoundError("no_such_entry")
        gone = made[number - 1]
        if gone.is_withdrawn:
            return None
        made[number - 1] = replace(gone, is_withdrawn=True)
        play = replace(game.play, announcements=tuple(made))
        return Change(game.with_play(play), "announcement_withdrawn", {"team": gone.team, "text": gone.text})

    return change_game(call, decide)


@only(OFFICIALS)
def set_organiser_phone(call: Call, number: str) -> Game:
    def decide(game: Game, _now: float) -> Decision:
        if game.setup.options.organiser_phone == number:
            return None
        setup = replace(game.setup, options=replace(game.setup.options, organiser_phone=number))
        return Change(replace(game, setup=setup), "phone_set", {"text": number})

    return change_game(call, decide)


def _is_resend(latest: Announcement, text: str, team_id: str | None, now: float) -> bool:
    """A guess, for a program that sends no key to tell a resend from a repeat."""
    is_same = (latest.text, latest.team, latest.is_withdrawn) == (text, team_id, False)
    return is_same and 0 <= now - latest.at < RESEND_SECONDS
