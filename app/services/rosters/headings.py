"""The words that head a roster's columns."""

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


def _headed(row: Row, words: set[str]) -> list[int]:
    return [column for column, text in row.cells.items() if fold(text) in words]
