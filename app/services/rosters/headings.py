"""Tells headings, titles and totals from the names in a roster."""

import re
import unicodedata

from app.services.rosters.rows import Row

TEAM = {"team", "teams", "team name", "tym", "tymy", "nazev tymu", "jmeno tymu"}
# These mean the team only where no column is called that outright: a camp's list may have both.
TEAM_OTHERWISE = {"druzstvo", "druzina", "skupina", "oddil", "group"}
PLAYER = {"player", "players", "player name", "hrac", "hraci", "hracka", "jmeno hrace", "jmeno", "jmena"}
PLAYER_OTHERWISE = {"name", "names", "full name", "jmeno a prijmeni", "prijmeni a jmeno", "cele jmeno"}
NICKNAME = {"nickname", "prezdivka"}
COUNTER = {"", "c", "cislo", "poradi", "no", "nr", "number"}
NOTE = {"note", "notes", "comment", "comments", "remark", "remarks", "poznamka", "poznamky", "pozn"}
_TITLE_WORD = re.compile(r"\b(roster|soupiska|soupisky|seznam|rozpis|rozdeleni|export|(19|20)\d\d)\b")
_TOTAL = re.compile(r"(total|totals|sum|celkem|soucet|pocet)( .*)?")


def fold(text: str) -> str:
    """Without case, accents and punctuation."""
    letters = (letter for letter in unicodedata.normalize("NFD", text.casefold()) if not unicodedata.combining(letter))
    return " ".join(re.findall(r"\w+", "".join(letters)))


def team_columns(row: Row) -> list[int]:
    return _headed(row, TEAM) or _headed(row, TEAM_OTHERWISE)


def player_columns(row: Row) -> list[int]:
    return _headed(row, PLAYER) or _headed(row, PLAYER_OTHERWISE) or _headed(row, NICKNAME)


def is_number(text: str) -> bool:
    return re.fullmatch(r"[\d .,]+", text) is not None


def is_total(row: Row) -> bool:
    """A closing line such as "Total; 16"."""
    first, *others = row.cells.values()
    has_sum = any(map(is_number, others)) or first[-1].isdigit()
    return bool(_TOTAL.fullmatch(fold(first))) and (has_sum or " " not in first) and all(map(is_number, others))


def is_title(row: Row, below: list[Row]) -> bool:
    """Of a line in several cells: "Camp, May 2030", "Leader: | Jana", or a narrow one that stands apart."""
    following = next((each for each in below if len(each.cells) > 1), None)
    if following is None:
        return False
    texts = list(row.cells.values())
    is_apart = following.number > row.number + 1
    lacks = sum(not is_number(text) for text in following.cells.values()) - len(texts)
    return (
        (texts[0].endswith(":") and not texts[-1].endswith(":"))
        or 0 < sum(_TITLE_WORD.search(fold(text)) is not None for text in texts) < len(texts)
        or (is_apart and texts[0][0].isupper() and texts[1][0].islower() and " " in texts[0] + texts[1])
        or lacks > (0 if is_apart else 1)
    )


def _headed(row: Row, words: set[str]) -> list[int]:
    return [column for column, text in row.cells.items() if fold(text) in words]
