"""What a column holds, by its heading: a word, a phrase, or a form's question."""

import re
from enum import Enum, auto
from functools import lru_cache

from app.services.rosters.headings import COUNTER, NICKNAME, NOTE, PLAYER, PLAYER_OTHERWISE, TEAM, TEAM_OTHERWISE, fold


class Meaning(Enum):
    TEAM = auto()
    NAME = auto()
    SURNAME = auto()
    NICKNAME = auto()
    CAPTAIN = auto()
    # Known, and none of the game's business.
    OTHER = auto()


LONGEST_HEADING = 14  # words
# The smallest unit first: an export names the troop beside the patrol.
_TEAMS = (
    r"tym[uy]?|tim[uy]?|teams?",
    r"druzstv[oau]",
    r"druzin(k?[ayeu]|ce)|patrols?|sestk[ay]|six|hlidk[ay]|posadk[ay]|part[ay]|squad|crew",
    r"skupin(k?[ayeu])|groups?|kmen|tribe|den|house",
    r"jednotk[ay]|unit",
    r"oddil[uy]?|troop|pack|smecka|section",
    r"barva|colou?r",
)
_TEAM = "|".join(_TEAMS)
_SEVERAL = (
    r"hraci|hracu|hracky|clenove|clenu|clenky|ucastnici|ucastniku|deti|jmena|prezdivky|slozeni|sestava|spoluhraci"
)
_SEVERAL += r"|players|members|participants|children|kids|names|nicknames|teammates|scouts"
_SEVERAL += r"|line ?up|ostatni|others|who is [io]n|kdo (je|bude) v"
_ONE = r"hrac(e|ka)?|clen(a|ka)?|ucastni(ka?|ce)|dite(te)?|osoba|soutezici(ho)?|zavodnik|zak|spoluhrac"
_ONE += r"|player|member|participant|child|kid|person|student|pupil|camper|scout|teammate"
_ONE += r"|nahradni[kc]\w*|substitute|reserve"
_NAME = r"jmeno|meno|jmenuje(s|te)?|krestni|(first|given|fore|full)?name"
_SURNAME = r"prijmeni|priezvisko|surname|last ?name|family name"
_NICKNAME = (
    r"prezdivk[auy]|prezyvka|nick( ?names?)?|alias|(skautske|taborove) jmeno|(scout|camp|preferred) name|known as"
)
_CAPTAIN = r"kapitan\w*|captains?|(pod)?radce|radkyne|velitel\w*|(team|patrol) leader|^leader$"
_CAPTAIN += r"|vedouci (tymu|druzstva)|^zastupce$|deputy"
_OTHER = (
    r"e?mail\w*|tel|telefon\w*|mobile?|phone|kontakt\w*|contact|vek|age|datum|date|narozen\w*|birth\w*|born|rodne|rok"
    r"|adresa|address|ulice|street|mesto|obec|city|town|bydliste|psc|pohlavi|gender|sex|kategorie|category|role|funkce"
    r"|rodic\w*|parents?|otec|otce|matk[ay]|father|mother|zakonn\w+|guardian|vedouci\w*|leader|coach|trener\w*"
    r"|pocet|count|size|velikost\w*|trick[oa]|shirt|alergie|allergies|dieta|diet|pokrik|motto|souhlas\w*|consent"
    r"|zaplaceno|paid|id|timestamp|time|cas|casova|uzivatelske|user ?name|typ|type|clenstvi|membership|skola|school"
    r"|misto|kde|kdy|sraz|place|where|when|meet\w*"
    r"|points|score|body|poznamk\w+|notes?|comments?|barva tymu|team colou?r|number of|how many|kolik"
)
_ORDINAL = r"\d+(st|nd|rd|th)?|prvni\w*|druh[yea]\w*|treti\w*|ctvrt\w+|pat[ye]\w*"
_ORDINAL += r"|dalsi\w*|nahradni\w+|substitute|reserve|second|third|fourth|fifth|other"
_PLAIN = TEAM | TEAM_OTHERWISE | PLAYER | PLAYER_OTHERWISE | NICKNAME | NOTE


@lru_cache(maxsize=4096)
def _words(heading: str) -> str:
    """Also of "TeamName", "team_name" and "Player1"."""
    return fold(re.sub(r"_|(?<=[a-z])(?=[A-Z][a-z])|(?<=[^\W\d])(?=\d)", " ", heading))


def _has(pattern: str, words: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", words) is not None


@lru_cache(maxsize=4096)
def meaning(heading: str) -> Meaning | None:
    words = _words(heading)
    if words.count(" ") >= LONGEST_HEADING:
        return None
    if (words and words in COUNTER | NOTE) or _has(_OTHER, re.sub(_CAPTAIN, "", words)):
        return Meaning.OTHER
    if _has(_NICKNAME, words):
        return Meaning.NICKNAME
    if _has(_SURNAME, words) and not _has(f"{_NAME}|first|jmena", re.sub(_SURNAME, "", words)):
        return Meaning.SURNAME
    if _has(_CAPTAIN, words):
        return Meaning.CAPTAIN
    # "Team members" are people, and "Player's team" is not.
    is_of_people = _has(f"{_ONE}|{_SEVERAL}", words)
    if _has(_TEAM, words) and (
        not is_of_people or re.search(r"^(tym|druzina|druzstvo|oddil) |(?<!the)(?<!your) team$", words)
    ):
        # "Team 2" is a team's name.
        return None if re.search(r"\d|\b[a-h]$", words) else Meaning.TEAM
    return Meaning.NAME if is_of_people or _has(_NAME, words) else None


@lru_cache(maxsize=4096)
def is_plain(heading: str) -> bool:
    """A heading and nothing else, which "Player 1" or "Red team" need not be."""
    words = _words(heading)
    vocabulary = "|".join((_TEAM, _ONE, _SEVERAL, _NAME, _SURNAME, _NICKNAME, _CAPTAIN))
    return words in _PLAIN or bool(
        re.fullmatch(rf"((first|full|cele) )?({vocabulary})( (a |and |s )?({vocabulary}))*", words)
    )


def team_rank(heading: str) -> int:
    """The lower, the likelier that this is the team that plays."""
    rank = next(rank for rank, pattern in enumerate(_TEAMS) if _has(pattern, _words(heading)))
    return 2 * rank + _has("cislo|number|no", _words(heading))


def name_rank(heading: str) -> int:
    """A form adds a "Name" of its own, for whoever filled it in."""
    words = _words(heading)
    return 0 if words in PLAYER or _has(f"{_ONE}|{_SEVERAL}|first|krestni", words) else 1


def is_numbered(heading: str) -> bool:
    return _has(_ORDINAL, _words(heading)) or _has(f"first ({_ONE})", _words(heading))


def is_of_several(heading: str) -> bool:
    return _has(_SEVERAL, _words(heading))
