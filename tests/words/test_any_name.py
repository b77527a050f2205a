"""Every sentence of a game that uses a classic word has a second wording, which any name fits."""

import re

import pytest
from babel.messages.pofile import read_po

from app.models.theme import Theme
from app.services.core.input_shapes import RulesInput
from app.web.render.own_words import words_of
from app.web.render.templates import environment
from app.words import terms, themes
from app.words.catalogue import LANGUAGES, LOCALES
from app.words.names import Names
from app.words.own_words import CLASSIC_WORDS, STEMS, any_name_wordings

# Their pages belong to no game.
OTHER_PARTS = ("boards", "duel")
# The classic names themselves, and the editor's labels for them.
NAMES = {*terms.RANKS.values(), *terms.EVENTS.values(), *CLASSIC_WORDS.values(), *map(themes.FIELDS.get, CLASSIC_WORDS)}
# These are said only while ranks and special rounds are the classic ones.
ONLY_OF_CLASSIC_RANKS = (
    "Whoever is beaten by",
    "A Loner alone has",
    "A Boulder attacks with",
    "The squad must capture",
)
PARAMETER = r"%\(\w+\)[sd]|\{\w+\}"
SLOT = r"\{(?:[Cc]aptain|[Ss]quad|[Hh]ub)\}"


def sentences(language):
    """Each message, with all its forms in this language."""
    for path in sorted((LOCALES / "cs").glob("*.po")):
        with path.open("rb") as source:
            for entry in read_po(source):
                forms = entry.id if language == "en" else entry.string
                if entry.id and path.stem not in OTHER_PARTS:
                    yield (entry.id[0], " ".join(forms)) if entry.pluralizable else (entry.id, forms)


def has_classic_word(message, text, language):
    stems = [
        stem for key, stem in STEMS[language].items() if key != "ranks" or not message.startswith(ONLY_OF_CLASSIC_RANKS)
    ]
    return re.search("|".join(stems), re.sub(PARAMETER, "", text), re.IGNORECASE)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_has_one_without_the_word_and_none_is_left_over(language):
    wordings = any_name_wordings(language)
    needed = {
        key: text for key, text in sentences(language) if key not in NAMES and has_classic_word(key, text, language)
    }
    assert needed.keys() - wordings.keys() == set(), f"add these to app/locales/any_name/{language}.po"
    assert wordings.keys() - needed.keys() == set()
    for message, wording in wordings.items():
        assert not has_classic_word(message, wording, language), message
        assert set(re.findall(PARAMETER, re.sub(SLOT, "", wording))) == set(re.findall(PARAMETER, needed[message])), (
            message
        )


def test_a_sentence_changes_only_with_a_word_that_it_uses():
    names = Names("cs", theme=Theme(squad="posádka"))
    assert names.gettext("The strongest squad takes or keeps the street.").startswith("Posádka s největší silou")
    assert names.actor("captain/red") == "Kapitán (red)"


def test_an_own_word_stays_text():
    names = Names("en", theme=Theme(captain="<b>100%(team)s {hub}"))
    assert names.actor("captain/red") == "<b>100%(team)s {hub} (red)"
    with words_of(names):
        page = environment("en").from_string('{{ _("Captain (%(team)s)", team="red") }}').render()
    assert page == "&lt;b&gt;100%(team)s {hub} (red)"


@pytest.mark.parametrize(
    ("effect", "english", "czech"),
    [
        ({"effect": "strength", "rank": "loner", "attack": 9}, "Loner has attack 9. In company it is still just 1.", "Samotář má útok 9. S ostatními má dál jen 1."),
        ({"effect": "free_step", "rank": "boulder"}, "Boulder may go any distance within the team’s reach.", "Balvan smí v dosahu týmu libovolně daleko."),
        ({"effect": "free_step", "rank": "mole"}, "", ""),
        ({"effect": "bonus", "attack": 1, "defence": 0}, "Every attacking squad gets +1.", "Každá útočící skupina má sílu +1."),
        ({"effect": "points", "times": 0}, "Nobody scores in this round.", "V tomto kole nikdo neboduje."),
        ({"effect": "raid", "rank": "mole"}, "When a squad with the card Mole captures a street, the beaten sit out the next round.", "Když ulici dobude skupina s kartičkou Krteček 007, poražení příští kolo nehrají."),
    ],
)  # fmt: skip
def test_a_changed_special_round_says_what_its_data_does(effect, english, czech):
    rules = RulesInput(specials={"long_knives": {"effects": [effect]}}).to_rules()
    assert [Names(language, rules=rules).effect("long_knives") for language in ("en", "cs")] == [english, czech]


def test_a_card_says_what_its_data_does():
    names = Names(
        "en", rules=RulesInput(ranks={"boulder": {"attack": 2, "abilities": ["rests", "counts_squad"]}}).to_rules()
    )
    assert names.values("boulder-2") == ("2+n", "7+n")
    assert (
        names.rule("boulder")
        == "n is the number of people in the squad, this player included. After an attack it rests: in the next round this card may only defend."
    )
