import gzip
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from app.maps.board_file import BoardFile, demo_board, parse_board
from app.maps.drawing import map_key, map_svg
from app.maps.drawing.abbreviations import name_forms
from app.maps.drawing.lettering import short_names


def drawn(town):
    return ElementTree.fromstring(map_svg(town))


def captions(town):
    groups = drawn(town).findall("*[@data-caption]")
    return {group.get("data-caption"): " ".join("".join(group.itertext()).split()) for group in groups}


def renamed(name):
    board = demo_board().model_dump()
    board["streets"][0]["name"] = name
    return parse_board(board)


def test_every_name_of_the_demo_town_is_written_on_it():
    assert captions(demo_board()) == demo_board().street_names
    assert map_key(demo_board()) == []
    assert len(drawn(demo_board()).findall(".//*[@class='map-star']")) == 4


def test_a_name_too_long_for_its_street_is_shortened_or_led_out():
    town = renamed("Nábřeží Svazu protifašistických bojovníků za svobodu")
    assert map_key(town) == []
    assert captions(town)["mostecka"].endswith("Svazu protifašistických bojovníků za svobodu")


def test_a_name_that_fits_nowhere_gets_a_number():
    name = "W" * 100
    assert map_key(renamed(name)) == [(1, name)]
    assert captions(renamed(name))["mostecka"] == "1"


def test_names_cannot_carry_markup():
    text = '"><script>'
    board = {"name": text, "credit": text, "hub": {"name": text, "streets": [text]}}
    town = parse_board({**board, "streets": [{"id": text, "name": text}]})
    assert "<script" not in map_svg(town)
    assert drawn(town).find("*[@data-street]").get("data-street") == text
    assert drawn(town).find("*[@class='map-credit']").text == text


def test_the_map_needs_no_inline_style():
    assert "style" not in map_svg(demo_board())


def test_an_equal_board_is_not_drawn_again():
    assert map_svg(BoardFile.model_validate_json(demo_board().model_dump_json())) is map_svg(demo_board())


def test_a_board_with_only_some_geometry_is_a_schematic():
    board = demo_board().model_dump()
    board["streets"][0]["lines"] = []
    assert "map-scenery" not in map_svg(parse_board(board))
    forms = name_forms(demo_board().street_names)
    assert {street for street, name in captions(parse_board(board)).items() if name in forms[street]} == forms.keys()


def test_the_word_for_street_is_left_off_unless_it_tells_two_apart():
    names = {name: f"Strada {name}" for name in ("Napoca", "Horea", "Potaissa", "Unirii", "Cuza")}
    short = short_names({**names, "square": "Unirii"})
    assert (short["Napoca"], short["Unirii"]) == ("Napoca", "Strada Unirii")


def test_pisek_is_light_and_lettered(real_town):
    town = real_town("pisek.osm")
    assert len(gzip.compress(map_svg(town).encode())) < 25_000
    assert map_key(town) == []


@st.composite
def odd_boards(draw):
    point = st.tuples(*[st.sampled_from([0, 0.001, 1, 40, -90, 300, -20_000, 20_000])] * 2)
    ring = st.none() | st.lists(point, min_size=3, max_size=5)
    lines = st.lists(st.lists(point, min_size=2, max_size=4), max_size=2)
    ids = list("abcde"[: draw(st.integers(1, 5))])
    some = st.lists(st.sampled_from(ids), min_size=2, max_size=4)
    street = {"lines": lines, "area": ring, "spot": st.none() | point, "teleport": st.booleans()}
    names = st.sampled_from(["I", "Dlouhá třída", "́", "W" * 120])
    junction = st.fixed_dictionaries({"streets": some, "at": st.none() | point})
    return {
        "name": "Odd",
        "hub": {"name": draw(names), "streets": draw(some), "area": draw(ring)},
        "streets": [{"id": key, "name": draw(names), **draw(st.fixed_dictionaries(street))} for key in ids],
        "junctions": draw(st.lists(junction, max_size=4)),
        "backdrop": {"water": [[outline] for outline in [draw(ring)] if outline], "lanes": draw(lines)},
    }


@settings(max_examples=120, derandomize=True, deadline=None)
@given(odd_boards())
def test_any_board_that_is_accepted_can_be_drawn(board):
    town = parse_board(board)
    bands = drawn(town).findall("*[@data-street]/*[@class='map-band']/*")
    assert len(bands) == len(town.streets)
    assert all(band.get("d") for band in bands)
    assert "nan" not in map_svg(town)


def test_a_changed_copy_keeps_nothing_that_was_cached():
    town = demo_board()
    before = town.fingerprint, len(town.board.streets)
    copy = town.model_copy(update={"streets": (*town.streets, town.streets[0].model_copy(update={"id": "new"}))})
    assert (copy.fingerprint != before[0], len(copy.board.streets)) == (True, before[1] + 1)
