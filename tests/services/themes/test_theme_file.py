import io
import json
from base64 import b64decode, b64encode
from dataclasses import replace

import pytest
from PIL import Image

from app.refusals import RefusalError
from app.rules.rank_rule import SYMBOLS
from app.services.themes import pictures
from app.services.themes.pictures import is_as_stored, redrawn
from app.services.themes.shipped import shipped_themes
from app.services.themes.theme_file import document_of, file_of, load_stored, parse_theme, read_theme
from app.web.render.templates import environment
from app.words import themes as words
from app.words.refusals import explain
from tests.support.themes import picture, renaming_everything, theme

ENT = {"name": "Ent", "attack": 3, "defence": 6}


def siege(*effects):
    return {"specials": {"siege": {"name": "Siege", "effects": list(effects)}}}


def reason(read, *given):
    with pytest.raises(RefusalError) as refused:
        read(*given)
    return explain(refused.value)


def opened(stored):
    return Image.open(io.BytesIO(b64decode(stored.text)))


def test_a_theme_comes_back_from_its_file_whole():
    variant = parse_theme(renaming_everything())
    assert load_stored(json.loads(file_of(variant))) == variant
    assert (variant.rules.ranks["kamikaze"].name, variant.rules.ranks["kamikaze"].abilities) == ("Balrog", ("rests",))
    assert len(variant.theme.pictures) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_it_is_read_as_editors_save_it(encoding):
    text = json.dumps(theme(title=" Sága  o trůnu", story="Jedna.\r\n\r\n Dvě."), ensure_ascii=False, indent=2)
    read = read_theme(text.replace("\n", "\r\n").encode(encoding)).theme
    assert (read.title, read.story) == ("Sága o trůnu", "Jedna.\nDvě.")


@pytest.mark.parametrize("three", [3.0, "3"])
def test_a_whole_number_may_be_written_otherwise(three):
    variant = parse_theme(theme(ranks={"ent": ENT | {"attack": three}}, streets={"Karlova": three}))
    assert (repr(variant.rules.ranks["ent"].attack), variant.theme.streets) == ("3", {"Karlova": 3})


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (
            {"ranks": {"ent": ENT | {"abilities": ["flies"]}}},
            "“flies” is not known. “ranks.ent.abilities” must be one of",
        ),
        ({"ranks": {"ent": ENT | {"attack": 100}}}, "“ranks.ent.attack” must be at most 99."),
        ({"ranks": {"ent": ENT | {"attack": True}}}, "“ranks.ent.attack” must be a valid number."),
        ({"ranks": {"ent": {"name": "Ent", "attack": 1}}}, "“ranks.ent.defence” is missing."),
        ({"ranks": {"Ent-1": ENT}}, "“ranks.Ent-1” cannot be “Ent-1”."),
        ({"ranks": {"mole": None}}, "“deck[6]” still uses the rank “mole”, which was removed."),
        ({"ranks": {"loner": None}, "deck": ["mole"]}, "“specials.long_knives.effects[0].rank” still uses the rank"),
        ({"specials": {"long_knives": None}}, "“events.7” still uses the special round “long_knives”"),
        ({"specials": {"siege": {}}}, "“specials.siege.name” is missing."),
        (siege({"effect": "raid"}), "“specials.siege.effects[0].rank” is missing."),
        (siege({"effect": "bonus", "times": 2}), "“specials.siege.effects[0].times” is not a known key."),
        (siege({"effect": "points", "times": 10}), "“specials.siege.effects[0].times” must be at most 9."),
        (siege({"effect": "bonus"}, {"effect": "bonus"}), "“specials.siege.effects[1]” repeats an effect"),
        ({"deck": [" mole"]}, "“ mole” is not known."),
        ({"streets": {"Karlova": 10}}, "“streets.Karlova” must be at most 9."),
        ({"teams": {"red": {"emblem": "owl"}, "blue": {"emblem": "owl"}}}, "“teams.blue.emblem” is the same"),
        ({"picture": "lost"}, "“picture” names the picture “lost”, which is not in the file."),
        ({"picture": "a", "pictures": {"a": b64encode(picture()[:60]).decode()}}, "“picture”: The picture is damaged"),
        ({"picture": "a", "pictures": {"a": "ž"}}, "“picture”: The picture is damaged"),
        ({"format": 2, "ranks": 7}, "This theme is of format 2, from a newer release"),
        ({"kind": "street-capture-game"}, "This is not the file of a theme."),
    ],
)
def test_a_fault_is_named_by_its_field(entries, message):
    assert reason(parse_theme, theme(**entries)).startswith(message)


def test_a_photo_is_turned_shrunk_and_stripped():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A phone"
    stored = redrawn(picture((1600, 800), kind="JPEG", exif=exif) + b"<script>", 400)
    assert (opened(stored).size, dict(opened(stored).getexif())) == ((200, 400), {})
    assert b"A phone" not in b64decode(stored.text)
    assert b"<script>" not in b64decode(stored.text)
    assert is_as_stored(stored.id, stored.text)


@pytest.mark.parametrize(
    ("mode", "colour", "pixel"),
    [("RGBA", (9, 9, 9, 0), (None, 0)), ("I;16", 0x8000, (128, 255)), ("L", 128, (128, 255))],
)
def test_transparency_and_a_scanners_grey_are_kept(mode, colour, pixel):
    written = io.BytesIO()
    Image.new(mode, (20, 20), colour).save(written, "PNG")
    red, _, _, alpha = opened(redrawn(written.getvalue(), 400)).convert("RGBA").getpixel((5, 5))
    assert alpha == pixel[1]
    assert pixel[0] is None or abs(red - pixel[0]) < 4


def test_a_picture_beyond_a_limit_is_refused(monkeypatch):
    assert "Save this picture as JPEG or PNG" in reason(redrawn, b'<svg xmlns="http://www.w3.org/2000/svg"/>', 400)
    assert "larger than 15 MB" in reason(redrawn, picture() + bytes(15_000_000), 400)
    huge = io.BytesIO()
    Image.new("1", (8000, 7000)).save(huge, "PNG")
    assert "more than 52 million pixels" in reason(redrawn, huge.getvalue(), 400)
    monkeypatch.setattr(pictures, "MAX_TOTAL_MEGABYTES", 0)
    assert "Together the pictures" in reason(parse_theme, renaming_everything())


def test_each_shipped_theme_is_the_same_game_in_both_languages():
    def without_words(variant):
        document = document_of(variant) | {"title": "", "story": "", "words": ""}
        for key in ("ranks", "specials", "teams"):
            document[key] = {id: each and each | {"name": "", "text": ""} for id, each in document[key].items()}
        return document

    czech, english = shipped_themes("cs"), shipped_themes("en")
    assert list(czech) == list(english) == ["classic", "forest", "vikings"]
    for key, variant in czech.items():
        assert without_words(variant) == without_words(english[key])
        assert replace(variant.theme, pictures={}) != replace(english[key].theme, pictures={})
        assert all(is_as_stored(*each) for each in variant.theme.pictures.items())
    assert len(czech["forest"].rules.ranks) == 3


def test_every_symbol_has_a_drawing_and_a_name():
    drawings = environment("en").get_template("themes/drawings.svg").module.drawings
    assert list(drawings) == list(words.SYMBOLS) == list(SYMBOLS)
