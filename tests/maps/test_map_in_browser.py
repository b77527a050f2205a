"""The map alone on a page with a strict content policy."""

from itertools import combinations

import pytest
import shapely

from app.maps.board_file import demo_board, parse_board
from app.maps.drawing import map_svg
from app.resources import PACKAGE
from tests.support.legibility import legibility_of
from tests.support.towns import crowded_town

TEAMS = {"a": {"colour": "red", "symbol": "circle"}, "b": {"colour": "blue", "symbol": "square"}}
START = """async () => {
  Object.assign(window, await import("/static/js/map.js"), await import("/static/js/map-touch.js"));
  window.svg = document.querySelector(".map");
  window.taps = [];
  window.view = makeInteractive(svg, { onTap: (street) => taps.push(street) });
  // Names are first arranged when the map hears its size, and observers hear it in the order of their making.
  await new Promise((heard) => new ResizeObserver(heard).observe(svg.parentElement));
  await document.fonts.ready;
}"""
LETTERS = """() => [...document.querySelectorAll(".map-name text")].map((text) =>
  [...text.textContent].map((_, at) => {
    const [start, end] = [text.getStartPositionOfChar(at), text.getEndPositionOfChar(at)];
    return { line: [[start.x, start.y], [end.x, end.y]], size: Number(text.getAttribute("font-size")) };
  }))"""


@pytest.fixture
def show(browser):
    context = browser.new_context(viewport={"width": 360, "height": 480}, has_touch=True)
    errors = []

    def open_map(town):
        sheets = "".join(f'<link rel="stylesheet" href="/static/css/{name}.css">' for name in ("tokens", "map"))
        body = f'<!doctype html><meta charset="utf-8">{sheets}<div>{map_svg(town)}</div>'
        policy = {"Content-Type": "text/html", "Content-Security-Policy": "default-src 'self'"}
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.route("**/*", lambda route: route.fulfill(body=body, headers=policy))
        page.route("**/static/**", lambda route: route.fulfill(path=PACKAGE / route.request.url.split("/", 3)[3]))
        page.goto("http://127.0.0.1/")
        page.evaluate(START)
        return page

    yield open_map
    context.close()
    assert errors == []


def spot_on_screen(page, street):
    return page.locator(f"[data-street={street}]").evaluate(
        """(band) => {
          const { x, y } = new DOMPoint(...band.dataset.spot.split(" ")).matrixTransform(svg.getScreenCTM());
          return [x, y];
        }"""
    )


@pytest.mark.parametrize("file", [None, "pisek.osm", "heidelberg.osm.pbf", "lviv.overpass.json", "cluj.geojson"])
def test_names_are_whole_upright_and_apart(show, real_town, file):
    names = show(real_town(file) if file else demo_board()).evaluate(LETTERS)
    inks = []
    for letters in names:
        assert letters[-1]["line"][1][0] >= letters[0]["line"][0][0] - 3
        baseline = shapely.LineString([point for letter in letters for point in letter["line"]])
        # A letter that fell off its path has no place of its own.
        assert all(0 < shapely.LineString(letter["line"]).length < 2 * letter["size"] for letter in letters)
        inks.append(baseline.simplify(1).buffer(-0.75 * letters[0]["size"], single_sided=True))
    assert len(inks) > 30
    assert not any(one.intersects(other) for one, other in combinations(inks, 2))


def test_painting_shows_exactly_the_state_given(show):
    page = show(demo_board())
    neutral = page.locator(".map").inner_html()
    state = {"owners": {"dlouha": "a", "solni": "b"}, "cut_off": ["solni"], "teams": TEAMS, "fresh": ["dlouha"]}
    page.evaluate("(state) => paintMap(svg, state)", state)
    assert page.locator("[data-street][data-owner=a][data-colour=red][data-fresh]").count() == 1
    assert page.locator("[data-street][data-cut-off]").get_attribute("data-street") == "solni"
    assert page.locator("[data-caption=solni] .map-symbol").get_attribute("href") == "#symbol-square"
    fill = page.locator("[data-street=dlouha] .map-band").evaluate("(band) => getComputedStyle(band).fill")
    assert fill != page.locator("[data-street=panska] .map-band").evaluate("(band) => getComputedStyle(band).fill")
    page.evaluate("(teams) => paintMap(svg, {owners: {}, cut_off: [], teams})", TEAMS)
    assert page.locator(".map").inner_html() == neutral


def test_every_street_can_be_clicked(show):
    page = show(demo_board())
    page.set_viewport_size({"width": 900, "height": 900})
    page.evaluate("svg.parentElement.style.padding = '100px'")
    for street in demo_board().street_names:
        page.locator(f"[data-street={street}]").click()
    assert page.evaluate("taps") == list(demo_board().street_names)


def test_a_tap_may_miss_a_little_and_a_drag_is_no_tap(show):
    page = show(demo_board())
    page.evaluate("view.fit(['mlynska-lavka'])")
    x, y = spot_on_screen(page, "mlynska-lavka")
    page.touchscreen.tap(x - 30, y + 25)
    page.touchscreen.tap(x - 50, y + 60)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 60, y - 20, steps=4)
    page.mouse.up()
    assert page.evaluate("taps") == ["mlynska-lavka"]
    assert spot_on_screen(page, "mlynska-lavka") == pytest.approx([x - 60, y - 20], abs=1)


def test_pinch_and_wheel_zoom_and_fit_returns(show):
    page = show(demo_board())
    scale = "svg.getScreenCTM().a"
    whole = page.evaluate(scale)
    touch = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"x": 180 + side * reach, "y": 120, "id": side + 1} for side in (-1, 1) if reach]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    page.wait_for_function(f"() => Math.abs({scale} / {whole} - 2) < 0.05")
    page.mouse.move(180, 120)
    page.mouse.wheel(0, -200)
    page.wait_for_function(f"() => {scale} > {whole} * 2.5")
    page.evaluate("view.fit()")
    assert page.evaluate(scale) == pytest.approx(whole, rel=0.02)
    assert page.evaluate("taps") == []


def test_offers_and_pins(show):
    page = show(demo_board())
    page.evaluate("offerStreets(svg, ['dlouha']); markSquads(svg, {solni: '3'}); markSquads(svg, {dlouha: '12'})")
    assert page.locator("[data-street][data-offered]").get_attribute("data-street") == "dlouha"
    assert page.locator("[data-pin]").text_content() == "12"
    height = page.locator("[data-pin]").bounding_box()["height"]
    page.evaluate("view.zoom(3); offerStreets(svg, null)")
    assert page.locator("[data-pin]").bounding_box()["height"] == pytest.approx(height, abs=1)
    assert page.locator("[data-offered], [data-offering]").count() == 0


def test_a_closed_street_is_barred_until_it_opens_again(show):
    page = show(demo_board())
    signs = page.locator(".map-bars, .map-no-entry").filter(visible=True)
    page.evaluate("paintMap(svg, {closed: ['dlouha']})")
    assert (
        signs.evaluate_all("(all) => all.map((sign) => sign.closest('[data-closed]').textContent.trim())")
        == ["Dlouhá"] * 2
    )
    page.evaluate("paintMap(svg, {})")
    assert signs.count() == 0


def test_a_phone_shows_fewer_and_larger_names_until_it_is_zoomed(show):
    page = show(crowded_town())
    shown = page.locator("[data-caption]:not([data-name=waiting])")
    page.evaluate("view.fit()")
    whole = legibility_of(page)
    assert 15 < len(whole.pixels) <= shown.count() < 60
    assert (whole.smallest >= 12, whole.overlapping) == (True, [])
    waiting = page.locator("[data-caption][data-name=waiting]").first.get_attribute("data-caption")
    page.evaluate("(street) => offerStreets(svg, [street])", waiting)
    assert page.locator(f"[data-caption={waiting}]").get_attribute("data-name") == "grown"
    page.evaluate("view.zoom(3)")
    assert shown.count() == 60
    assert legibility_of(page).smallest >= 12
    frame, compass = (page.locator(part).bounding_box() for part in ("svg.map", ".map-compass"))
    assert frame["x"] < compass["x"] < compass["x"] + compass["width"] < frame["x"] + frame["width"]


def test_a_tap_on_a_plate_chooses_its_street(show):
    board = demo_board().model_dump()
    board["streets"][0]["name"] = "Svazu protifašistických bojovníků"
    page = show(parse_board(board))
    page.evaluate("view.fit(['mostecka']); view.zoom(0.7)")
    plate = page.locator("[data-caption=mostecka] .map-plate").bounding_box()
    page.touchscreen.tap(plate["x"] + plate["width"] / 2, plate["y"] + plate["height"] / 2)
    assert page.evaluate("taps") == ["mostecka"]


def test_a_cut_off_name_keeps_its_owners_colour(show):
    page = show(demo_board())
    page.evaluate("(teams) => paintMap(svg, {owners: {solni: 'b'}, cut_off: ['solni'], teams})", TEAMS)
    parts = ("[data-caption=solni] .map-halo", "[data-street=solni] .map-band", "[data-street=panska] .map-band")
    halo, band, neutral = (page.locator(part).evaluate("(node) => getComputedStyle(node).fill") for part in parts)
    assert halo == band != neutral


def test_the_credit_stays_in_view_at_any_zoom(show):
    page = show(demo_board().model_copy(update={"credit": "© OpenStreetMap contributors"}))
    page.evaluate("view.fit(['dlouha'])")
    frame, credit = (page.locator(part).bounding_box() for part in (".map", ".map-credit"))
    assert frame["x"] < credit["x"] < credit["x"] + credit["width"] < frame["x"] + frame["width"]
    assert frame["y"] < credit["y"] < frame["y"] + frame["height"] - 9
