import pytest
from markupsafe import Markup

from app.models.theme import Theme
from app.refusals import RefusalError
from app.web.render.templates import environment
from app.words.catalogue import translations
from app.words.names import Names
from app.words.prepositions import with_fitting_prepositions
from app.words.refusals import MESSAGES, explain

SPOKEN = """v 1, ve 2, ve 3, ve 4, v 5, v 6, v 7, v 8, v 9, v 10, v 11, ve 12, ve 13, ve 14, v 15, v 17, v 19, ve 20, ve 25,
ve 31, ve 49, v 50, v 62, v 99, ve 100, ve 150, ve 300, v 500, v 1000, ve 2000, v 0, ve 14:00, v 09:30, ve 02:15, ve 42 %,
z 1, ze 2, ze 4, z 5, ze 6, ze 7, z 8, z 10, ze 12, z 15, ze 16, ze 17, z 18, ze 21, z 55, ze 60, ze 78, z 80, ze 104,
ze 700, z 900, ze 16:05, s 1, se 2, s 5, se 7, k 1, ke 2, ke 3, k 5, k 7, ke 12, Ve 3, V 5, Ze 7"""


def test_a_preposition_follows_the_spoken_number():
    for phrase in map(str.strip, SPOKEN.split(",")):
        preposition, value = phrase.split(" ", 1)
        assert with_fitting_prepositions(preposition[0] + " %(n)s") % {"n": value} == phrase


@pytest.mark.parametrize(
    ("czech", "value", "filled"),
    [
        ("ve %(n)d. kole", 5, "v 5. kole"),
        ("hraje se %(n)s. kolo", 5, "hraje se 5. kolo"),
        ("název %(n)s", 2, "název 2"),
        ("%(n)s %(n)s", 2, "2 2"),
        ("ve %(n)s", "Vlčí", "ve Vlčí"),
        ("z %(n)s", "v 2. patře", "z v 2. patře"),
        ("v %(n)s", Markup("<b>14:00</b>"), "ve <b>14:00</b>"),
    ],
)
def test_only_a_preposition_of_the_sentence_itself_changes(czech, value, filled):
    assert with_fitting_prepositions(czech) % {"n": value} == filled


def test_templates_names_and_refusals_all_get_it():
    page = environment("cs").from_string('{{ _("Round %(round)s of %(rounds)s", round=round, rounds=7) }}')
    assert page.render(round="<2>") == "Kolo &lt;2&gt; ze 7"
    assert Names("cs").gettext("in round %(round)s") % {"round": 3} == "ve 3. kole"
    code = next(code for code, text in MESSAGES.items() if text.startswith("%(event)s cannot be in round"))
    assert "být ve 4. kole" in explain(RefusalError(code, event="Mlha", round=4), "cs")
    assert translations("en").gettext("Plan s %(n)s") % {"n": 2} == "Plan s 2"


def test_a_wording_for_a_themes_words_gets_it():
    message = "Accepting it overwrites the plan of %(time)s, which may be the newer one. Ask the captain."
    sentence = Names("cs", theme=Theme(captain="jarl")).gettext(message) % {"time": "17:20"}
    assert "ze 17:20" in sentence
    assert "jarl" in sentence


@pytest.mark.parametrize(("street", "start"), [("husova", "z ulice Husova"), (None, "z ústředí")])
def test_a_slow_card_sets_out_from_a_street_or_from_the_hub(street, start):
    line = environment("cs").from_string('{% from "desk/parts.html" import difference %}{{ difference(each, names) }}')
    names = Names("cs", teams={"red": "Vlci"}, streets={"husova": "Husova"})
    each = {"aspect": "boulder", "subject": "red/boulder", "other": street}
    assert line.render(each=each, names=names).strip() == f"Balvan (Vlci) vyráží {start}"
