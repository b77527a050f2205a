"""Deals a game's printed matter onto A4 sheets. One `Sheet` is one page, so pages can be counted beforehand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import TypeVar

from app.models.access import Role
from app.models.setup import Team
from app.rules.abilities import HYPNOTISES
from app.rules.ranks import number_of, rank_of
from app.services.teaching.lesson import Lesson, banners, ranks_in_play
from app.services.views.day_plan import Stage, day_plan, slips_needed, supplies
from app.services.views.paper import PaperView
from app.web.paper.map_frame import frame_for
from app.web.paper.typography import count_words
from app.words.collation import alphabetical

T = TypeVar("T")

CARDS_PER_SHEET = 9
NUMBERS_PER_SHEET = 8
SLIPS_PER_SHEET = 6
KEY_LINES_UNDER_MAP = 24
KEY_LINES_PER_SHEET = 90
WORDS_FOR_PLAYERS = 200
RANKS_WITH_RULES = 9
RANKS_PER_SHEET = 15
SPECIALS_WITH_STORY = 4
SPECIALS_PER_SHEET = 7
LEDGER_ROUNDS = 12
LEDGER_STREETS = 40
LEDGER_TEAMS = 4


@dataclass(frozen=True, slots=True)
class Sheet:
    """`kind` names its template in print/sheets, which gets `content` as `page`."""

    kind: str
    content: Mapping[str, object] = field(default_factory=dict)
    is_wide: bool = False


def _batches(things: Sequence[T], most: int) -> list[Sequence[T]]:
    return [things[start : start + most] for start in range(0, len(things), most)]


def _even_batches(things: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few, but with no last sheet that is almost empty."""
    return _batches(things, ceil(len(things) / ceil(len(things) / most))) if things else []


def _map_sheets(game: PaperView, kind: str, across: int) -> list[Sheet]:
    frame = frame_for(game.town)
    key = list(frame.key)
    has_room = len(key) <= KEY_LINES_UNDER_MAP
    shared = {"frame": frame, "key": key if has_room else [], "across": across}
    tiles = [{"row": row, "column": column} for row in range(across) for column in range(across)]
    keys = [] if has_room else _even_batches(key, KEY_LINES_PER_SHEET)
    return [
        *(Sheet(kind, shared | tile, frame.is_wide) for tile in tiles),
        *(Sheet("key", {"key": lines}) for lines in keys),
    ]


def players_map(game: PaperView) -> list[Sheet]:
    return _map_sheets(game, "map", across=1)


def poster(game: PaperView, across: int = 2) -> list[Sheet]:
    return _map_sheets(game, "poster", across)


def picture_sheet(game: PaperView) -> list[Sheet]:
    lesson = Lesson(
        game_id=game.id,
        name=game.name,
        town=game.town,
        closed=frozenset(game.closed),
        rules=game.rules,
        teams=banners(game.teams),
        ranks=ranks_in_play(game.rules, (card.id for team in game.teams for card in team.cards)),
        round_seconds=game.round_seconds,
        report_seconds=game.report_seconds,
        only_confirmed_count=game.options.only_confirmed_count,
    )
    return [Sheet("pictures", {"lesson": lesson, "most_words": WORDS_FOR_PLAYERS, "count_words": count_words})]


def rule_sheet(game: PaperView) -> list[Sheet]:
    """Many ranks get pages of their own."""
    ranks = list(game.rules.ranks)
    has_room = len(ranks) <= RANKS_WITH_RULES
    own = [] if has_room else _even_batches(ranks, RANKS_PER_SHEET)
    content = {"ranks": ranks if has_room else [], "has_hypnosis": bool(game.rules.ranks_with(HYPNOTISES))}
    return [Sheet("rules", content), *(Sheet("ranks", {"ranks": some}) for some in own)]


def story(game: PaperView) -> list[Sheet]:
    events = list(dict.fromkeys(each.event for each in game.rounds if each.event))
    further = _even_batches(events[SPECIALS_WITH_STORY:], SPECIALS_PER_SHEET)
    return [
        Sheet("story", {"is_first": True, "events": events[:SPECIALS_WITH_STORY]}),
        *(Sheet("story", {"is_first": False, "events": some}) for some in further),
    ]


def handout(game: PaperView) -> list[Sheet]:
    front, *keys = players_map(game)
    return [front, *picture_sheet(game), *keys]


def rank_cards(game: PaperView) -> list[Sheet]:
    """Each team starts a new sheet, so that it can go on paper of the team's colour."""
    sheets, order = [], list(game.rules.ranks)
    for team in game.teams:
        deck = sorted((card.id for card in team.cards), key=lambda id: (order.index(rank_of(id)), number_of(id)))
        sheets += [Sheet("cards", {"team": team, "cards": cards}) for cards in _batches(deck, CARDS_PER_SHEET)]
    return sheets


def private_sheets(game: PaperView) -> list[Sheet]:
    captains = {access.actor.seat: access for access in game.accesses if access.actor.role is Role.CAPTAIN}
    referees = [access for access in game.accesses if access.actor.role is Role.REFEREE]
    marshals = [access for access in game.passes if access.actor.role is Role.MARSHAL]
    # For the sketches of a phone.
    street = next(iter(game.town.hub.streets), game.town.streets[0].id)

    def own(team: Team) -> dict[str, object]:
        picking = dict.fromkeys(rank_of(card.id) for card in team.cards if game.rules.has(card.id, HYPNOTISES))
        return {"team": team, "access": captains[team.id], "picking": list(picking), "street": street}

    return [
        *(Sheet("captain", own(team)) for team in game.teams),
        *(Sheet("referee", {"access": access}) for access in referees),
        *(Sheet("marshal", {"access": access, "street": street}) for access in marshals),
    ]


def player_numbers(game: PaperView) -> list[Sheet]:
    passes = {access.actor.seat: access for access in game.passes}
    return [
        Sheet("numbers", {"team": team, "players": players, "passes": passes})
        for team in game.teams
        for players in _batches(team.players, NUMBERS_PER_SHEET)
    ]


def report_slips(game: PaperView) -> list[Sheet]:
    """Enough for every squad in every round to come."""
    pages = {team.id: max(1, ceil(slips_needed(game, team) / SLIPS_PER_SHEET)) for team in game.teams}
    return [sheet for team in game.teams for sheet in [_slips(team)] * pages[team.id]]


def spare_slips(game: PaperView) -> list[Sheet]:
    return [_slips(team) for team in game.teams]


def _slips(team: Team) -> Sheet:
    return Sheet("slips", {"team": team, "slips": SLIPS_PER_SHEET})


def parents_note(game: PaperView) -> list[Sheet]:
    times = {slot.stage: slot.at for slot in day_plan(game)}
    return [Sheet("parents", {"arrival": times[Stage.ARRIVAL], "home": times[Stage.HOME]})]


def day_sheet(game: PaperView) -> list[Sheet]:
    return [Sheet("day", {"slots": day_plan(game), "supplies": supplies(game)})]


def ledger(game: PaperView) -> list[Sheet]:
    streets = sorted(game.town.streets, key=lambda street: alphabetical(street.name))
    sheets = [Sheet("fights")]
    for rounds in _even_batches(game.rounds, LEDGER_ROUNDS):
        for some in _even_batches(streets, LEDGER_STREETS):
            sheets.append(Sheet("owners", {"rounds": rounds, "streets": some}))
        for teams in _even_batches(game.teams, LEDGER_TEAMS):
            sheets.append(Sheet("scores", {"rounds": rounds, "teams": teams}, is_wide=True))
    return sheets


def diplomas(game: PaperView, *, each_player: bool) -> list[Sheet]:
    # The order of blank diplomas must not tell who leads.
    order = [team.id for team in game.teams]
    standings = game.standings if game.is_finished else sorted(game.standings, key=lambda s: order.index(s.team.id))
    return [
        Sheet("diploma", {"standing": standing, "player": player})
        for standing in standings
        for player in (standing.team.players if each_player else [None])
    ]
