"""What a program can hold of the conventions under "Czech" in docs/developing.md."""

import re
from collections import defaultdict
from functools import cache

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po

from app.resources import PACKAGE
from app.words.catalogue import LOCALES, translations
from app.words.refusals import MESSAGES

# Where the English has the first, the Czech may not have the second. The third is the word to use.
GLOSSARY = [
    ("", r"majitel|držitel", "vlastník"),
    ("", r"námit[ekc]", "spor"),
    ("", r"\bťuk", "klepnout"),
    ("", r"bojov\w+ skupin", "skupina"),
    (r"\bbots?\b", r"\bbot[iůy]?\b", "robot"),
    ("", r"fleš[kc]", "flashka"),
    (r"publi(sh|cation)", r"zveřejn|publik", "vyhlásit"),
    (r"junction", r"křižovat", "chrupavka"),
    (r"timetable", r"časov\w+ plán|harmonogram", "rozvrh"),
    (r"\bpause", r"pozastav|pauz", "přerušit"),
    (r"\braid", r"nálet", "přepad"),
    (r"^safety$", r"bezpečí", "Bezpečnost"),
]
A_PERSON = r"(?:%\((?:player|actor|who|name|nickname)\)s|\{(?:player|who|name)\})"
SMALL_WORDS = r"(?:(?:se|si|to|ho|ji|je|už|tu|tam|právě|ještě) )*"
HE_DID = r"(?!(?:dál|cíl|stůl|úkol|signál|\w+itel)\b)\w+l"
GENDERED = (
    r"\w\((?:a|á|la|ka|y)\)|\wl/a\b|^nikoho nevybral"
    rf"|\b{HE_DID} (?:jsi|jsem|ses|sis|bys)\b"
    rf"|\b(?:jsi|jsem|ses|sis|\w*bys) {SMALL_WORDS}(?:{HE_DID}|\w+[aáeěiuy]la|sám|sama|\w+[nt]ý)\b"
    rf"|(?<!tým ){A_PERSON} {SMALL_WORDS}{HE_DID}\b"
)
# A count that is not a limit or a share needs ngettext, or a wording such as "Hráčů: 3".
UNAGREED = r"%\((?!limit|needed|share|figure|games|rounds\)s kol\.)\w+\)[sd] (?:hráčů|dětí|týmů|ulic|bodů|kol|kartiček|minut)\b"
# "V volné", a dodged ordinal, or a preposition before a number that a script fills in.
UNFITTED = r"(?<![\w)])(?:v [vf]|[sz] (?!sebou)[szšž]|k [kg])|kole č\.|\b[vzk]e? \{(?:round|time|count|number|total)\}"

TY = (
    r"\b(?:tvůj|tvoj\w+|tv[áéý]\w{0,2}|tebe|tobě|tebou|tě|jsi|(?!váš|náš|spíš)\w+[eíá]š"
    r"|klepni|vyber|zkus|zadej|načti|otevři|opiš|napiš|zapiš|řekni|pošli|počkej|podívej|zkontroluj|nech|sleduj)\b"
)
VY = r"\b(?:vy|vás|vám|vámi|váš|vaš\w+|(?!dítěte)\w+te)\b"
CHILDREN = r"templates/(?:captain/|player/(?!marshal)|duel/(?!organiser|deck)|print/sheets/(?:captain|numbers))"
ADULTS = r"templates/(?:desk/|organiser/|boards/|themes/|parts/(?:laptop|day)|player/marshal|print/(?:menu|preview|sheets/(?:referee|marshal|fights|owners|scores)))"
EVERYBODY = r"templates/(?:base|error|parts/(?!laptop|day)|print/parts|public/home/(?:join|code_form))"
# "Vy" to a child, because the whole squad or team is meant.
TO_SEVERAL = {
    "The street is yours!",
    "The street stays yours!",
    "Then none of you counts in this fight. Is that right?",
    "Stay in a safe place, and keep together.",
}


@cache
def sentences():
    """Each English message, with each of its Czech forms."""
    found = []
    for path in [*sorted((LOCALES / "cs").glob("*.po")), LOCALES / "any_name" / "cs.po"]:
        with path.open("rb") as source:
            for entry in read_po(source):
                if entry.pluralizable:
                    found += [(entry.id[0], form, True) for form in entry.string]
                elif entry.id:
                    found.append((entry.id, entry.string, False))
    return found


@cache
def readers():
    """Of each message of a template: children, adults, or both."""
    found = defaultdict(set)
    for path, _, message, _, _ in extract_from_dir(PACKAGE, [("templates/**.html", "jinja2")], {}, DEFAULT_KEYWORDS):
        for pattern, who in ((CHILDREN, {"children"}), (ADULTS, {"adults"}), (EVERYBODY, {"children", "adults"})):
            if re.match(pattern, path):
                found[message if isinstance(message, str) else message[0]] |= who
    return found


def has(pattern, text):
    return bool(re.search(pattern, text, re.IGNORECASE))


def test_each_thing_has_one_word():
    assert [
        (czech, word)
        for english, czech, _ in sentences()
        for about, banned, word in GLOSSARY
        if has(about, english) and has(banned, czech)
    ] == []


def test_no_sentence_takes_a_person_for_a_boy_or_a_girl():
    assert [czech for _, czech, _ in sentences() if has(GENDERED, czech)] == []


def test_numbers_get_their_agreement_and_their_prepositions():
    assert [czech for _, czech, is_plural in sentences() if not is_plural and has(UNAGREED, czech)] == []
    assert [czech for _, czech, _ in sentences() if has(UNFITTED, czech)] == []


def test_children_are_not_addressed_as_vy():
    to_children = [(english, czech) for english, czech, _ in sentences() if "children" in readers()[english]]
    assert {english for english, czech in to_children if has(VY, czech)} == TO_SEVERAL


def test_what_refuses_a_child_does_not_say_vy():
    folders = ("services/round", "web/screens/captain", "web/screens/player")
    paths = [PACKAGE / "duel" / "moves.py", *(path for folder in folders for path in (PACKAGE / folder).rglob("*.py"))]
    codes = {code for path in paths for code in re.findall(r'Error\(\s*"(\w+)"', path.read_text("utf-8"))}
    assert "nothing_requested" in codes
    assert [code for code in codes if has(VY, translations("cs").gettext(MESSAGES[code]))] == []


def test_adults_are_not_addressed_as_ty():
    to_adults = [czech for english, czech, _ in sentences() if "adults" in readers()[english]]
    assert len(to_adults) > 500
    assert [czech for czech in to_adults if has(TY, czech)] == []


@pytest.mark.parametrize(
    ("pattern", "wrong", "right"),
    [
        (GENDERED, "Vybral jsi ulici.", "Máš vybranou ulici."),
        (GENDERED, "Kde jsi to stál?", "Jsi ve hře."),
        (GENDERED, "Doběhl(a) včas", "Kapitán (%(team)s)"),
        (GENDERED, "%(actor)s právě opravil totéž.", "Tým %(name)s vyhrál."),
        (UNAGREED, "Zbývá %(count)s kol.", "Nejvýš %(limit)s kol."),
        (UNFITTED, "Souboj v {round}. kole", "Souboj v %(round)s. kole"),
        (UNFITTED, "Skupina v volné ulici", "Skupina ve volné ulici"),
        (TY, "Můžeš to změnit.", "Váš zápis je příliš dlouhý."),
        (VY, "Zkuste to znovu.", "Jméno dítěte ještě chybí."),
    ],
)
def test_the_patterns_tell_wrong_from_right(pattern, wrong, right):
    assert has(pattern, wrong)
    assert not has(pattern, right)
