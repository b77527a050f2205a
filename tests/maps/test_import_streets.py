import math

import pytest
from shapely import MultiLineString, Point

from app.maps.importing import Options, import_board


def street(town, wanted):
    return next(street for street in town.streets if street.id == wanted)


def test_streets_meet_where_they_share_a_node(survey):
    town = survey.imported().town
    assert town.street_names == {"dlouha": "Dlouhá", "kratka": "Krátká", "pricna": "Příčná"}
    assert town.hub.streets == ("dlouha", "kratka")
    assert [(junction.streets, junction.at) for junction in town.junctions] == [(("dlouha", "pricna"), (200, 0))]
    assert street(town, "pricna").spot == (200, -100)
    assert "OpenStreetMap" in town.credit


def test_a_bridge_crosses_without_meeting(survey):
    survey.way("Most", (0, 150), (300, 150), bridge="yes")
    assert survey.neighbours("most") == {"kratka"}


@pytest.mark.parametrize(("gap", "meets"), [(25, True), (90, False)])
def test_only_a_short_unnamed_link_joins_streets(survey, gap, meets):
    survey.way("Horní", (0, 150), (200 - gap, 200)).way(None, (200 - gap, 200), (200, 200), highway="steps")
    assert ("pricna" in survey.neighbours("horni")) == meets


def test_links_do_not_add_up_across_a_street(survey):
    survey.way("První", (0, 150), (100, 300)).way("Druhá", (125, 300), (125, 360)).way("Třetí", (150, 300), (150, 360))
    survey.way(None, (100, 300), (125, 300), (150, 300), highway="footway")
    assert survey.neighbours("treti") == {"druha"}


def test_a_dropped_stub_still_joins_its_ends(survey):
    survey.way("Myší díra", (200, 200), (200, 220)).way("Zadní", (200, 220), (100, 220))
    imported = survey.imported()
    assert imported.town.board.neighbours["zadni"] == {"pricna"}
    assert imported.left_out == [("Myší díra", "stub")]


def test_spellings_and_second_names_make_one_street(survey):
    survey.way("Tř. Míru", (0, 150), (0, 220)).way("třída Míru; Stará cesta", (0, 220), (0, 300))
    town = survey.imported().town
    assert len(town.streets) == 4
    assert street(town, "trida-miru").lines in ((((0, -150), (0, -300)),), (((0, -300), (0, -150)),))


def test_carriageways_become_one_line(survey):
    for side in (-5, 5):
        survey.way("Široká", (0, 150), (side, 170), (side, 280), (0, 300), oneway="yes")
    assert MultiLineString(street(survey.imported().town, "siroka").lines).length == pytest.approx(150, abs=5)


def test_distant_pieces_of_a_name_are_streets_of_their_own(survey):
    survey.way("Krátká", (300, 0), (300, -200))
    town = survey.imported().town
    assert town.street_names["kratka-2"] == "Krátká (2)"
    assert town.board.neighbours["kratka-2"] == {"dlouha"}


def test_streets_are_cropped_to_the_radius(survey):
    town = survey.imported(radius=150).town
    assert set(town.street_names) == {"dlouha", "kratka"}
    assert max(math.hypot(*point) for point in street(town, "dlouha").lines[0]) == pytest.approx(150, abs=1)


def test_a_crossing_just_beyond_the_radius_is_kept(survey):
    survey.way("Šikmá", (0, 150), (200, 200))
    assert "pricna" in survey.neighbours("sikma", radius=275)
    assert "pricna" not in survey.neighbours("sikma", radius=250)


def test_an_overlong_street_is_split_at_a_crossing(survey):
    board = survey.imported(longest=250).town.board
    assert board.hub_streets == {"dlouha", "kratka"}
    assert board.neighbours["dlouha-2"] == {"dlouha", "pricna"}


@pytest.mark.parametrize(
    ("tags", "reason"),
    [({"access": "private"}, "private"), ({"indoor": "yes"}, "indoors"), ({"highway": "motorway"}, "no_walking")],
)
def test_what_is_left_out_is_listed_with_its_reason(survey, tags, reason):
    survey.way("Zakázaná", (0, 150), (0, 250), **tags).way("Za ní", (0, 250), (-100, 250))
    imported = survey.imported()
    assert imported.left_out == [("Za ní", "unreachable"), ("Zakázaná", reason)]
    assert len(imported.town.streets) == 3


def test_a_way_is_cut_at_a_missing_node(survey):
    survey.way("Děravá", (0, 150), (-100, 150), (-100, 250), (-200, 250), (-300, 250))
    town = import_board(survey.xml(missing=[(-100, 250)]), Options("Velké náměstí")).town
    assert MultiLineString(street(town, "derava").lines).length == pytest.approx(100, abs=1)


def test_a_market_on_the_hub_is_no_street(survey):
    survey.way("Tržiště", (0, -20), (36, -20), (36, 20), (0, 20), (0, -20), highway=None, amenity="marketplace")
    assert survey.imported().town.hub.streets == ("dlouha", "kratka")


def test_a_small_square_gets_an_area(survey):
    survey.way("Malé náměstí", (0, 150), (30, 150), (30, 200), (-30, 200), (-30, 150), (0, 150))
    square = street(survey.imported().town, "male-namesti")
    assert (square.kind, square.spot) == ("square", (0, -175))


def test_teleports_are_spread_and_keep_off_busy_roads(survey):
    for east in range(40, 320, 30):
        survey.way("Dlouhá", (30, 0), (east, 0))
        survey.way(f"Řadová {east}", (east, 0), (east, -120), highway="primary" if east == 310 else "residential")
    town = survey.imported().town
    spots = [Point(street.spot) for street in town.streets if street.teleport]
    assert [street.id for street in town.streets if street.busy] == ["radova-310"]
    assert len(spots) == 2
    assert spots[0].distance(spots[1]) > 150
    assert not street(town, "radova-310").teleport


def test_houses_water_and_parks_become_the_backdrop(survey):
    for west, tags in ((40, {"building": "yes"}), (80, {"natural": "water"}), (120, {"leisure": "park"})):
        survey.way(None, (west, 20), (west + 20, 20), (west + 20, 40), (west, 40), (west, 20), highway=None, **tags)
    backdrop = survey.imported().town.backdrop
    layers = (backdrop.buildings, backdrop.water, backdrop.parks)
    assert [min(x for x, _ in outline) for ((outline,),) in layers] == [40, 80, 120]


def test_sketched_lines_meet_where_their_ends_nearly_do(blank):
    blank.way("Náves", (-30, 0), (30, 0), highway=None).way("Dolní", (36, 3), (200, 0), highway=None)
    blank.way("Boční", (120, 8), (120, 150), highway=None).way("Daleká", (160, 30), (160, 150), highway=None)
    imported = import_board(blank.geojson(), Options("naves"))
    assert imported.town.hub.streets == ("dolni",)
    assert imported.town.board.neighbours["bocni"] == {"dolni"}
    assert imported.left_out == [("Daleká", "unreachable")]
    assert imported.town.credit is None


@pytest.mark.parametrize(
    ("file", "entering"),
    [
        ("pisek.osm", {"Fráni Šrámka", "Heydukova", "Jungmannova", "Karlova"}),
        ("heidelberg.osm.pbf", {"Hauptstraße"}),
        ("lviv.overpass.json", {"Руська вулиця", "Краківська вулиця"}),
        ("cluj.geojson", {"Strada Napoca", "Bulevardul Eroilor"}),
    ],
)
def test_real_towns_are_playable(real_town, file, entering):
    town = real_town(file)
    assert entering <= {town.street_names[street] for street in town.hub.streets}
    assert 30 <= len(town.streets) == len(set(town.street_names.values()))
    assert len(town.board.teleports) == 4
    on_foot = town.board.from_junctions(town.board.streets, town.hub.streets, (j.streets for j in town.junctions))
    assert on_foot.connected(set(town.street_names)) == set(town.street_names)
    assert max(math.hypot(*street.spot) for street in town.streets) <= 401


@pytest.mark.parametrize("highway", [None, "residential", " Residential", "yes"])
def test_sketched_lines_meet_where_they_cross_unless_on_a_bridge(blank, highway):
    blank.way("Rynek", (-30, 0), (30, 0), highway=highway).way("Dlouhá", (36, 0), (300, 0), highway=highway)
    blank.way("Křížná", (100, -80), (100, 80), highway=highway)
    blank.way("Most", (200, -80), (200, 80), (106, 78), highway=highway, bridge="yes")
    board = import_board(blank.geojson(), Options("Rynek")).town.board
    assert (board.neighbours["dlouha"], board.neighbours["most"]) == ({"krizna"}, {"krizna"})


def test_a_street_through_the_hub_is_not_fought_over_in_it(blank):
    blank.way("Velké náměstí", (-10, -40), (10, -40), (10, 0), (10, 40), (-10, 40), (-10, 0), (-10, -40))
    town = blank.way("Hlavní", (-200, 0), (-10, 0), (10, 0), (210, 0)).imported().town
    assert [street.spot for street in town.streets] == [(24, 0)]
