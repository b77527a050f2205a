"""Tells headings, titles and totals from the names in a roster."""

import re
import unicodedata
from functools import lru_cache
from itertools import islice

from app.services.rosters.rows import Row

TEAM = {"team", "teams", "team name", "tym", "tymy", "nazev tymu", "jmeno tymu"}
# These mean the team only where no column is called that outright: a camp's list may have both.
TEAM_OTHERWISE = {"druzstvo", "druzina", "skupina", "oddil", "group"}
PLAYER = {"player", "players", "player name", "hrac", "hraci", "hracka", "jmeno hrace", "jmeno", "jmena"}
PLAYER_OTHERWISE = {"name", "names", "full name", "jmeno a prijmeni", "prijmeni a jmeno", "cele jmeno"}
NICKNAME = {"nickname", "prezdivka"}
COUNTER = {"", "c", "cislo", "poradi", "no", "nr", "number"}
NOTE = {"note", "notes", "comment", "comments", "remark", "remarks", "poznamka", "poznamky", "pozn"}
_TITLE_WORD = re.compile(r"\b(roster|soupiska|soupisky|seznam|rozpis|rozdeleni|export\w*|list of|(19|20)\d\d)\b")
_TOTAL = re.compile(
    r"\b((sub)?totals?|sum|suma|(head)?count|celkem|celkov[ey]|(mezi)?soucet|pocet|dohromady|spolu|number of|σ)\b"
)
_HEAD_COUNT = re.compile(r"\d+ (hrac\w*|clen\w*|det[ie]|dite|osob\w?|lid[ie]|players?|members?|kids|children|people)")
_CZECH_MONTH = "ledna|unora|brezna|dubna|kvetna|cervna|cervence|srpna|zari|rijna|listopadu|prosince"
_MONTH = r"(jan|febr?)(uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|oct|nov|dec)(ember|ober)?"
# An English month needs its year, since "1. Jan" is a child.
_DAYS = (
    rf"\d\d? ({_CZECH_MONTH})",
    rf"(\d\d?\w* )?({_MONTH}) (\d\d?\w* )?\d{{4}}",
    r"\d\d? \d\d? \d{4}",
    r"\d{4} \d\d? \d\d?",
)
_DATE = re.compile(rf"(\w+ )?({'|'.join(_DAYS)})([ t]\d.*)?")
_FOOTER = re.compile(
    r"(strana|page|vytisteno|vytvoreno|vygenerova\w+|printed|generated|created|stav k|pozn\w*|notes?) .*"
)
_TEAM_LIKE = re.compile(r"\b(tym|team|druzina|druzstvo|skupina|patrol|group|red|blue|green|yellow)\b|(ove|[^aeiou]s)$")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Without case, accents and punctuation."""
    letters = (letter for letter in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(letter))
    return " ".join(re.findall(r"\w+", "".join(letters)))


def team_columns(row: Row) -> list[int]:
    return _headed(row, TEAM) or _headed(row, TEAM_OTHERWISE)


def player_columns(row: Row) -> list[int]:
    return _headed(row, PLAYER) or _headed(row, PLAYER_OTHERWISE) or _headed(row, NICKNAME)


def is_number(text: str) -> bool:
    return re.fullmatch(r"[\d .,]+", text) is not None


def is_date(text: str) -> bool:
    return _DATE.fullmatch(fold(text)) is not None


def is_wordy(text: str) -> bool:
    """Not a number, a date, a time, or a telephone's or an e-mail's address."""
    is_figure = any(map(str.isdigit, text)) and not any(map(str.isalpha, text))
    return not (is_figure or is_number(text) or is_date(text) or re.fullmatch(r"\S+@\S+\.\w+", text))


def is_sum(text: str) -> bool:
    """One cell, such as "Total: 8" or "8 players"."""
    words = fold(text)
    return bool(
        _HEAD_COUNT.fullmatch(words) or _TOTAL.fullmatch(words) or (_TOTAL.search(words) and re.search(r"\d", words))
    )


def is_total(row: Row) -> bool:
    """A line such as "Total; 16", "Wolves total; 8" or "Wolves; 8 players"."""
    names = list(islice((text for text in row.texts if is_wordy(text) and not is_sum(text)), 2))
    if len(names) == len(row.cells):
        return len(names) == 1 and _TOTAL.search(re.sub(r"^(count|sum) ", "", fold(names[0]))) is not None
    return len(names) <= 1 and any(is_sum(text) or _TOTAL.search(fold(text)) for text in row.texts)


def has_name(row: Row) -> bool:
    return any(is_wordy(text) and not is_sum(text) and not _TOTAL.search(fold(text)) for text in row.texts)


def is_remark(row: Row) -> bool:
    """A title, a date or a footer that stands alone in its row."""
    first, *others = row.texts
    if not any(map(is_wordy, row.texts)):
        return any(map(is_date, row.texts))
    is_said = _TITLE_WORD.search(fold(first)) or _FOOTER.fullmatch(fold(first))
    return bool(is_said) and not any(map(is_wordy, others))


def sounds_like_team(text: str) -> bool:
    """A plural, a colour or "Team 2". Never enough by itself, since a nickname may be one too."""
    return bool(_TEAM_LIKE.search(fold(text))) or text.casefold().endswith(("i", "í", "y", "es", "ata"))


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
