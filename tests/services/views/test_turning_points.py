from app.services.views.audience.chronicle import Chapter
from app.services.views.keepsakes.turning_points import turning_points
from app.services.views.public import Capture


def chapter(number, scores=None, red="", blue="", cut_off="", captures=()):
    owners = dict.fromkeys(red, "red") | dict.fromkeys(blue, "blue")
    points = scores and dict(zip(("red", "blue"), scores, strict=True))
    return Chapter(number, None, 0, owners, tuple(cut_off), (), captures, points, None, False)


def told(*scores):
    found = turning_points([chapter(number, each) for number, each in enumerate(scores, 1)])
    return [(each.turn, each.round, each.team, each.size) for each in found]


def test_the_lead():
    assert told((3, 1), (4, 4), (9, 5), (10, 11), (12, 15)) == [
        ("lead", 1, "red", 2),
        ("low_point", 3, "blue", 4),
        ("lead_for_good", 4, "blue", 1),
    ]
    assert told((2, 1), (3, 3), (5, 4)) == [("lead", 1, "red", 1), ("lead_for_good", 3, "red", 1)]
    assert told((2, 1), (3, 3)) == [("lead", 1, "red", 1)]
    assert told((0, 0), (0, -2)) == told() == []


def test_hidden_rounds_tell_of_no_winner():
    assert told((1, 5), (2, 9), None) == [("lead", 1, "blue", 4)]


def test_streets_seized_cut_off_and_joined_up():
    seized = (Capture("a", "blue", "red"), Capture("b", "blue", "red"), Capture("x", "blue", None))
    chapters = [
        chapter(1, red="abcde"),
        chapter(2, red="cde", blue="abx", cut_off="cdex", captures=seized),
        # e is joined up only since it changed hands.
        chapter(3, red="acd", blue="bex", captures=(Capture("a", "red", "blue"), Capture("e", "blue", "red"))),
    ]
    assert [(each.turn, each.round, each.team, "".join(each.streets)) for each in turning_points(chapters)] == [
        ("swing", 2, "blue", "ab"),
        ("cut_off", 2, "red", "cde"),
        ("relief", 3, "red", "cd"),
    ]
