import math

from app.maps.checks import check_board


def crossroads(survey):
    """The middles of Příčná and Křížová are the point where they cross."""
    survey.way("Příčná", (200, 0), (200, 100), (200, 200))
    return survey.way("Křížová", (120, 100), (200, 100), (280, 100)).imported().town


def codes(town):
    return {finding.code: finding.streets for finding in check_board(town)}


def test_an_import_puts_no_two_fights_on_one_corner(survey):
    town = crossroads(survey)
    spots = {street.id: street.spot for street in town.streets}
    assert 24 <= math.dist(spots["pricna"], spots["krizova"]) <= 26
    assert spots["pricna"][0] == 200 and spots["krizova"][1] == -100
    assert "close_spots" not in codes(town)


def test_a_stored_board_with_two_fights_on_one_corner_gets_a_warning(survey):
    town = crossroads(survey)
    in_the_middle = tuple(street.model_copy(update={"spot": None}) for street in town.streets)
    assert codes(town.model_copy(update={"streets": in_the_middle}))["close_spots"] == ("krizova", "pricna")
