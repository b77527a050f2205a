import pytest

from tests.support.devices import snap
from tests.support.games import Match, ok
from tests.support.pages import wait_for

NAMES = ["Příšerně žluťoučtí koně", "Nejneobhospodařovávatelnější", "Rychlé šípy ze Stínadel", "Vlci", "Bobří stopou",
         "Svišti z Českých Budějovic", "Ještěrky", "Šestý oddíl vodních skautů"]  # fmt: skip
CLIPPED = """() => [...document.querySelectorAll(".staff *, .legend, svg.map")].filter((each) => {
  const box = each.getBoundingClientRect();
  const isOutside = box.right > innerWidth + 1 || box.bottom > innerHeight + 1 || box.left < -1 || box.top < -1;
  const isCut = each.matches(".name") && each.scrollHeight > each.clientHeight + parseFloat(getComputedStyle(each).fontSize) / 2;
  return isOutside || isCut;
}).map((each) => each.outerHTML.slice(0, 90))"""
SMALLEST_SCORE = (
    "Math.min(...[...document.querySelectorAll('.score')].map((each) => parseFloat(getComputedStyle(each).fontSize)))"
)


@pytest.mark.parametrize(("width", "height"), [(800, 600), (1366, 768), (3840, 2160)])
def test_it_fits_with_eight_long_czech_names(server, devices, width, height):
    rosters = [{"id": f"t{index}", "name": name, "players": ["A"]} for index, name in enumerate(NAMES)]
    rules = {"rounds": 2, "events": {"1": "pearl_harbor", "2": "rolling_stones"}}
    match = Match(server, rosters=rosters, map=None, rules=rules, name="Velká podzimní bitva o královské věnné město")
    page = devices.open(
        f"{server.phone_url}/games/{match.id}/map", {"viewport": {"width": width, "height": height}}, locale="cs"
    )
    for phase, step in [
        ("planning", lambda: ok(match.put("t0", []))),
        ("reporting", match.fight),
        ("planning", match.publish),
        ("finished", match.play),
    ]:
        step()
        wait_for(page, phase)
        snap(page, f"projector-{width}-{phase}")
        assert page.evaluate(CLIPPED) == []
        assert page.evaluate(SMALLEST_SCORE) >= height / 32
