"""The items of the print kit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from app.services.views.paper import PaperView
from app.web.paper import sheets
from app.words.catalogue import N_


@dataclass(frozen=True, slots=True)
class Item:
    title: str
    advice: str
    sheets: Callable[[PaperView], list[sheets.Sheet]]
    is_two_sided: bool = False


PARTS = {
    "day": Item(
        N_("Timetable and packing list"),
        N_("The day from arrival to going home, and what to bring, counted for this game."),
        sheets.day_sheet,
    ),
    "map": Item(
        N_("Players’ map"),
        N_("A copy for each player. Choose the number of copies in the print dialog."),
        sheets.players_map,
    ),
    "pictures": Item(
        N_("Rules in pictures"),
        N_("One page for each player, with few words."),
        sheets.picture_sheet,
    ),
    "rules": Item(
        N_("Referee’s reference"),
        N_("One page, with this game’s house rules and timetable."),
        sheets.rule_sheet,
    ),
    "cards": Item(
        N_("Rank cards"),
        N_("Every team’s deck, to cut out. Use stiff paper that does not show through."),
        sheets.rank_cards,
    ),
    "numbers": Item(
        N_("Player numbers"),
        N_("To cut out and pin on. The flap with the child’s own code folds to the back."),
        sheets.player_numbers,
    ),
    "slips": Item(
        N_("Report slips"),
        N_("For a game without phones: enough for every squad in every round, even if each child stands alone."),
        sheets.report_slips,
    ),
    "passes": Item(
        N_("Private pages"),
        N_("The code that each captain, referee and marshal joins with. Hand them over in person."),
        sheets.private_sheets,
    ),
    "ledger": Item(
        N_("Referee’s ledger"),
        N_("For carrying on without power. Its first page holds the fights of about one round, so print spares."),
        sheets.ledger,
    ),
    "poster": Item(
        N_("Large map"),
        N_("Pages to trim and glue together, for the square, in case the projector fails."),
        sheets.poster,
    ),
}


def _whole_kit(game: PaperView) -> list[sheets.Sheet]:
    story = sheets.story(game) if game.has_story else []
    parts = PARTS | {"slips": ITEMS["spare-slips"]}
    return [*story, *(sheet for part in parts.values() for sheet in part.sheets(game))]


ITEMS = {
    **PARTS,
    "parents": Item(
        N_("Note for parents"),
        N_("Where, when, whom to call, and what the app stores. Two to a page, or send the PDF file."),
        sheets.parents_note,
    ),
    "spare-slips": Item(
        N_("Spare slips"),
        N_("One page for each team, in case a phone fails."),
        sheets.spare_slips,
    ),
    "handout": Item(
        N_("Map with the rules on its back"),
        N_("For a printer that prints on both sides: one piece of paper for each player."),
        sheets.handout,
        is_two_sided=True,
    ),
    "story": Item(
        N_("Story"),
        N_("The story and the special rounds, to read aloud or pin up."),
        sheets.story,
    ),
    "poster-3x3": Item(PARTS["poster"].title, PARTS["poster"].advice, partial(sheets.poster, across=3)),
    "kit": Item(
        N_("The whole kit"),
        N_("One of everything. Then print more maps and rules in pictures, for the players."),
        _whole_kit,
    ),
}
TEAM_DIPLOMAS = Item(
    N_("Team diplomas"), N_("One for each team, with its players’ names."), partial(sheets.diplomas, each_player=False)
)
PLAYER_DIPLOMAS = Item(
    N_("Players’ diplomas"), N_("One for each player to take home."), partial(sheets.diplomas, each_player=True)
)
DIPLOMAS = {"team-diplomas": TEAM_DIPLOMAS, "player-diplomas": PLAYER_DIPLOMAS}
