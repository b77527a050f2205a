"""Text that was typed and not saved from a table, in which a comma need not end a column."""

import re
from dataclasses import replace

from app.refusals import InvalidError
from app.services.rosters.headed import looks_like_teams
from app.services.rosters.headings import is_remark, is_total, is_wordy, sounds_like_team
from app.services.rosters.meanings import Meaning, meaning
from app.services.rosters.rows import Row
from app.services.rosters.sections import team_label
from app.services.rosters.table import Role, Table

_TEAM_AND_PLAYERS = re.compile(r"([^,;:]{1,80}?)(?: ?:(?!\d\d)[,;]? ?| [-–—=] | \((?=[^()]*,[^()]*\)$))(.*\w.*?)")
_SURNAME_FIRST = re.compile(r"[^,;]*[^,;\s], [^,;]+")


def team_on_each_line(lines: list[Row]) -> Table | None:
    """Such as "Wolves: Bobr, Sysel, Rys"."""
    rows, body, strays = [], [], []
    for line in _unwrapped(lines):
        text = ", ".join(line.texts)
        # Some spreadsheets quote a line, and pad it with separators.
        found = _TEAM_AND_PLAYERS.fullmatch(text.rstrip(",; ").strip('"'))
        if found and is_wordy(text) and is_wordy(found[2]) and meaning(found[1]) in (None, Meaning.TEAM):
            row = replace(
                line,
                cells={0: team_label(found[1]), 1: found[2] if "(" in found[2] else found[2].removesuffix(")")},
                lines={},
            )
            body += [] if is_total(row) or is_remark(replace(row, cells={0: found[1]})) else [row]
        else:
            row = replace(line, cells={1: text}, lines={})
            strays += (
                [row]
                if body and not (found or is_total(row) or is_remark(row) or meaning(text) is Meaning.OTHER)
                else []
            )
        rows.append(row)
    lists = [row for row in body if re.search(r"[,;/]| (a|and|[&+]) ", row.cells[1])]
    # A title has a dash or a colon too, but no list after it.
    if lists and body[0] is not lists[0] and not sounds_like_team(body[0].cells[0]) and " " in "".join(body[0].texts):
        body = body[1:]
    is_all_colons = not strays and all(": " in line.texts[0] for line in lines[1:])
    if len(body) < 2 or not (lists or is_all_colons) or len(strays) >= len(body):
        return None
    doubt = strays[0].blamed(InvalidError("roster_no_team", name=strays[0].texts[0][:100])) if strays else None
    if not lists and (unparted := next((row for row in body if row.cells[1].count(" ") > 1), None)):
        doubt = unparted.blamed(InvalidError("roster_no_commas", name=unparted.cells[1][:100]))
    return Table.of(rows, {0: Role.TEAM, 1: Role.NAMES}, body, doubt)


def _unwrapped(lines: list[Row]) -> list[Row]:
    """A team's line that ends in a comma goes on in the next."""
    whole: list[Row] = []
    for line in lines:
        last = whole[-1].texts[-1] if whole else ""
        if ": " in last and last.endswith(",") and ":" not in line.texts[0] and line.number == whole[-1].number + 1:
            line = replace(line, cells={0: f"{last} {line.texts[0]}"})
            whole.pop()
        whole.append(line)
    return whole


def has_commas_within_lines(text: str, lines: list[Row]) -> bool:
    """Whether it is a list of such as "Novák, Jan", or has its players in a line under each "Wolves:"."""
    texts = [line.texts[0] for line in lines if not is_remark(line)]
    if "\t" in text or ";" in text or '"' in text:
        return False
    if sum(each.endswith(":") and "," not in each for each in texts) > 1:
        return True
    pairs = [each.split(", ") for each in texts if "," in each]
    if not pairs or not all(_SURNAME_FIRST.fullmatch(each) for each in texts if "," in each):
        return False
    is_headed = any(all(map(meaning, pair)) for pair in pairs[:3]) or all(map(sounds_like_team, pairs[0]))
    has_teams = any(
        looks_like_teams(list(side)) and all(map(sounds_like_team, side)) for side in zip(*pairs, strict=True)
    )
    return not is_headed and not has_teams and all(is_wordy(part) for pair in pairs for part in pair)
