from playwright.sync_api import expect

from tests.support.devices import assert_accessible, overflows_sideways, snap
from tests.support.games import Match
from tests.support.pages import Captain
from tests.support.towns import crowded_town


def test_the_map_has_the_screen_with_nothing_on_it_and_a_key_below(server, devices):
    board = crowded_town().model_dump(mode="json")
    board["streets"][0]["name"] = "W" * 100
    captain = Captain(devices.join(Match(server, map=board), "red", locale="cs"))
    page = captain.page
    expect(page.locator(".person")).to_have_count(8)
    expect(page.locator(".map-key li").first).to_contain_text("WWWW")
    frame, buttons, person, foot = (
        page.locator(part).last.bounding_box() for part in (".map-frame", ".map-buttons", ".person", "#foot")
    )
    assert frame["height"] > 300
    assert frame["y"] + frame["height"] <= buttons["y"]
    assert person["y"] + person["height"] <= foot["y"]
    assert not overflows_sideways(page)
    assert_accessible(page)

    captain.choose("soldier")
    captain.tap("#big-map")
    big = page.locator(".map-frame").bounding_box()
    assert (round(big["y"]), big["height"] > 420) == (round(frame["y"]), True)
    snap(page, "captain-big-map")
    street = board["hub"]["streets"][0]
    captain.tap_on_map(street)
    expect(page.locator("[data-card=soldier]")).to_have_attribute("data-placed", street)
    assert page.locator(".map-frame").bounding_box() == frame


def test_opened_results_get_the_screen(match, devices):
    match.play(red={"soldier": "a", "loner": "b"})
    page = devices.join(match, "red")
    expect(page.locator(".person")).to_have_count(8)
    page.evaluate("scrollTo(0, 100)")
    page.tap(".results summary")
    expect(page.locator(".results .fight").first).to_be_in_viewport(ratio=1)
    bar, results = (page.locator(part).bounding_box() for part in (".clock-bar", ".results"))
    assert 0 <= results["y"] - bar["y"] - bar["height"] < 40
