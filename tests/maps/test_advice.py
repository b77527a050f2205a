"""The verdict on a board's balance, and the changes that it proposes."""

from functools import reduce

from app.maps.balance import Trial, simulate
from app.maps.checks import check_board, check_size
from app.maps.editing.advice import advise
from app.maps.editing.edits import Edit, apply
from app.maps.editing.remedies import remedies_for
from app.maps.editing.starting import from_import
from app.maps.verdict import GAUGES, Concern, concerns_of
from app.words.verdicts import say_change, say_concern, say_effects

TRIAL = Trial(games=6, teams=2, players=4)


def balance_of(layout, trial=TRIAL):
    return list(simulate(layout.as_board(), trial))[-1]


def layout_of(survey, **options):
    return from_import(survey.imported(**options)).layout


def test_a_street_that_only_moles_get_to_is_called_unreachable_and_is_mended(survey):
    layout = layout_of(survey)
    layout = apply(layout, Edit(kind="unjoin", points=(layout.junctions[0].at,)))
    balance = balance_of(layout, Trial(games=6, teams=2))
    (lost,) = balance.unreachable
    assert (lost.name, lost.taken, lost.fights > 0) == ("Příčná", 0, True)
    assert concerns_of(layout.as_board(), balance) == [Concern.UNREACHABLE, Concern.CROWDED]
    assert "Příčná" in say_concern(Concern.UNREACHABLE, balance, "cs")
    changes = list(advise(layout, balance))[-1]
    assert say_change(changes[0], layout.as_board().street_names).endswith("walk through: Příčná, Dlouhá")
    assert say_effects(changes[0])[0] == ("Unreachable streets", "1", "0")


def test_what_is_promised_is_what_the_changed_board_gives(survey):
    for east in range(60, 380, 40):
        survey.way(f"Zub {east}", (east, 0), (east, -120))
    survey.ways[1] = (survey.ways[1][0], [(30, 0), *((east, 0) for east in range(60, 380, 20))])
    layout = layout_of(survey)
    balance = balance_of(layout)
    assert concerns_of(layout.as_board(), balance) == [Concern.CHOKE, Concern.IDLE]
    assert "Dlouhá" in say_concern(Concern.CHOKE, balance)
    changes = list(advise(layout, balance))[-1]
    assert changes[0].concern is Concern.CHOKE and len(changes) <= 3
    for change in changes:
        before, after = change.figures
        assert before == GAUGES[change.concern].of(balance) > after
        assert change.after == balance_of(reduce(apply, change.remedy.edits, layout))


def test_no_remedy_strands_a_street(survey):
    survey.way("Zadní", (200, 200), (100, 200)).way("Boční", (100, 0), (100, -90)).way("Konec", (300, 0), (300, 80))
    layout = layout_of(survey)
    balance = balance_of(layout, Trial(games=1, teams=3, players=1))
    kinds = set()
    for concern in set(Concern) - {Concern.UNREACHABLE}:
        for remedy in remedies_for(concern, layout, balance):
            kinds.add(remedy.kind)
            assert not [each for each in check_board(reduce(apply, remedy.edits, layout).as_board()) if each.is_fault]
    assert kinds == {"enter_hub", "split", "teleport", "exclude"}


def test_streets_too_far_for_a_round_and_a_board_too_small_for_its_teams(survey):
    town = survey.imported().town
    (far,) = (each for each in check_board(town, 2, round_seconds=200) if each.code == "far_for_round")
    assert (far.streets, far.params, far.is_fault) == (("pricna",), {"limit": 250}, False)
    assert [each.params["needed"] for each in check_size(town, 2)] == [10]
    assert check_size(town.model_copy(update={"streets": town.streets * 4}), 2) == []
