"""The results as Czech Excel expects a CSV file: UTF-8 with a BOM, and semicolons."""

import csv
import re
import unicodedata
from io import StringIO

from app.services.views.paper import PaperView
from app.words.catalogue import translations

# A formula's first character, or what would be read as a number, a date, a time or a truth value.
_NOT_TAKEN_AS_TEXT = re.compile(r"[=+\-@].*|[(.,]?\d[\d\s.,:/%()e+-]*|true|false|pravda|nepravda", re.IGNORECASE)


def as_text(name: str) -> str:
    """With an apostrophe before a name that a spreadsheet would otherwise work out or convert."""
    return f"'{name}" if _NOT_TAKEN_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", name).strip()) else name


def results_csv(game: PaperView) -> bytes:
    """A row for each team, best first, with each published round's points and what referees added or took."""
    _ = translations(game.options.language).gettext
    played = {each.number: each.played for each in game.rounds if each.played}
    text = StringIO()
    table = csv.writer(text, delimiter=";")
    rounds = [_("Round %(round)s") % {"round": number} for number in played]
    table.writerow(
        [_("Place"), _("Team"), _("Points"), _("Streets"), *rounds, _("Bonuses and penalties"), _("Players")]
    )
    for standing in game.standings:
        team = standing.team
        points = [each.points[team.id] for each in played.values()]
        points.append(standing.score - sum(points))
        # Each name is guarded, since an English Excel splits the row at the commas.
        players = ", ".join(as_text(player.name) for player in team.players if player.is_named)
        table.writerow([standing.place, as_text(team.name), standing.score, standing.streets, *points, players])
    return text.getvalue().encode("utf-8-sig")
