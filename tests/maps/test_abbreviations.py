import pytest

from app.maps.drawing.abbreviations import halves, name_forms


@pytest.mark.parametrize(
    ("name", "shorter"),
    [
        ("náměstí Jana Palacha", ["nám. Jana Palacha", "nám. J. Palacha", "nám. Palacha"]),
        ("Boženy Němcové (2)", ["B. Němcové (2)", "Němcové (2)"]),
        ("Pod Starým Hradem", []),
        ("Malá Strana", []),
        ("Hradební II", []),
        ("Náměstí", []),
        ("Große Mantelgasse", ["Gr. Mantelg."]),
        ("Kurzer Buckel", []),
        ("Richard-Hauser-Platz", ["Richard-Hauser-Pl.", "R.-Hauser-Pl."]),
        ("Князя Романа площа", ["Кн. Романа пл."]),
        ("ulica Adama Mickiewicza", ["ul. Adama Mickiewicza", "ul. A. Mickiewicza", "Mickiewicza"]),
        ("Bolyai János", ["Bolyai J."]),
        ("King Edward Road", ["King Edward Rd"]),
        ("North Street", ["North St"]),
        ("Via Santa Maria Novella", ["V. S. Maria Novella"]),
    ],
)
def test_a_name_is_shortened_as_its_language_does(name, shorter):
    assert name_forms({"a": name}) == {"a": [name, *shorter]}


def test_no_form_could_be_another_street():
    forms = name_forms({"a": "Karla Čapka", "b": "Josefa Čapka", "c": "Jana Nerudy", "d": "Jiřího Nerudy"})
    assert [each[-1] for each in forms.values()] == ["K. Čapka", "J. Čapka", "Jana Nerudy", "Jiřího Nerudy"]


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("třída Národní svobody", ["třída Národní", "svobody"]),
        ("Apothekergasse", ["Apotheker-", "gasse"]),
        ("Schloss-Wolfsbrunnenweg", ["Schloss-", "Wolfsbrunnenweg"]),
        ("V Koutě", None),
        ("Heydukova", None),
    ],
)
def test_a_name_breaks_where_it_may(name, rows):
    assert halves(name) == rows
