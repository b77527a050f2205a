"""The big map's show, looked at moment by moment on a stopped clock."""

from dataclasses import replace

from playwright.sync_api import expect

from app.maps.board_file import demo_board
from app.models.access import ORGANISER
from app.services.desk.announcements import announce
from app.services.desk.corrections import close_street, set_owner
from app.services.desk.game_length import end_now
from app.services.desk.publishing import reopen
from app.services.organising.rehearsal import rehearse, reset
from app.services.organising.steps import with_board
from tests.support.devices import assert_accessible, snap
from tests.support.games import Match
from tests.support.pages import owners_on_map, wait_for
from tests.support.shows import Screen, alter, as_referee, with_options

BEFORE = {"a": "red", "d": "red", "b": "blue"}
AFTER = {"a": "blue", "d": "red", "b": "blue", "c": "blue", "e": "blue"}
BEATS = """async ([beganAt]) => {
  const { readState } = await import("/static/js/show/state.js");
  const { planBeats } = await import("/static/js/show/timeline.js");
  const { streetsClockwise } = await import("/static/js/show/field.js");
  return planBeats(readState(), { order: streetsClockwise }).filter((beat) => beat.isRevealing)
    .map(({ kind, from, until }) => [kind, from - beganAt, until - beganAt]);
}"""


def reveal_of(screen, published_at):
    """Each beat's kind, and its first and last second."""
    return screen.page.evaluate(BEATS, [published_at])


def before_the_third_publication(server, **options):
    """Red leads 4 to 2. Blue is about to take a, c and e, which cuts d off and makes it 5 to 6."""
    match = with_options(Match(server), **options)
    match.play(red={"soldier": "a", "mole": "d"}, blue={"soldier": "b"})
    match.play()
    match.place("red", soldier="a")
    match.place("blue", kamikaze="a", soldier="c", loner="e")
    match.reach_fight()
    server.clock.advance(100)
    return match


def publish(match, screen):
    match.publish()
    wait_for(screen.page, "planning")
    return match.server.clock()


def cut_off(screen):
    return screen.page.locator(".map [data-street][data-cut-off]").evaluate_all(
        "(all) => all.map((each) => each.dataset.street)"
    )


def test_a_publication_is_told_street_by_street_and_a_late_screen_falls_in(server, devices):
    match = before_the_third_publication(server)
    screen = Screen(devices, match)
    start = publish(match, screen)
    screen.shows("title")
    expect(screen.page.locator("#dispatch")).to_have_text("Results of round 3")
    assert (owners_on_map(screen.page), screen.scores()) == (BEFORE, ["red 4", "blue 2"])

    beats = reveal_of(screen, start)
    assert [kind for kind, *_ in beats] == ["title", "capture", "capture", "capture", "cut_off", "points"]
    shown = dict(BEFORE)
    for number, (_, begins, _) in enumerate(beats[1:4]):
        screen.go_to(start + begins + 0.1)
        shown[screen.page.locator(".dispatch-title").inner_text().lower()] = "blue"
        assert (owners_on_map(screen.page), cut_off(screen)) == (shown, [])
        if number == 1:
            late = Screen(devices, match)
            assert (owners_on_map(late.page), late.scores()) == (shown, ["red 4", "blue 2"])
            late.page.close()
    assert shown == AFTER
    assert screen.page.locator(".rank-card").count() == 0

    screen.go_to(start + beats[4][1] + 0.1)
    expect(screen.page.locator("#dispatch")).to_have_text("Cut off!D")
    assert cut_off(screen) == ["d"]
    _, begins, ends = beats[5]
    screen.go_to(start + begins + (ends - begins) * 0.55)
    assert screen.scores() == ["red 4", "blue 4"]
    snap(screen.page, "show-points")

    screen.go_to(start + ends + 0.1)
    assert (owners_on_map(screen.page), screen.scores()) == (AFTER, ["blue 6", "red 5"])
    expect(screen.page.locator("#herald")).to_contain_text("Pearl Harbor")
    expect(screen.page.locator("#herald")).to_be_visible()
    screen.go_to(start + 30)
    screen.shows("map")


def test_even_the_whole_town_changing_hands_takes_under_twenty_seconds(server, devices):
    match = with_options(Match(server, map=None), fights_on_projector=True)
    match.play()
    screen = Screen(devices, match)
    streets = screen.page.locator(".map [data-street]").count()
    # No round could do this: every street changes hands, some are cut off and the points come.
    screen.page.evaluate("""() => {
      const holder = document.getElementById("show-script");
      const script = JSON.parse(holder.dataset.json);
      const all = (letter) => letter.repeat(script.land.length);
      const teams = [["red", 38, 38], ["blue", 0, 0]];
      window.crowded = JSON.stringify({ ...script, teams, before: all("b"), land: all("a").replace("a", "A") });
      new MutationObserver(() => holder.dataset.json === crowded || (holder.dataset.json = crowded)).observe(holder, { attributes: true });
      holder.dataset.json = crowded;
    }""")
    beats = reveal_of(screen, server.clock())
    assert [kind for kind, *_ in beats].count("capture") == streets
    assert beats[-1][0] == "points"
    assert beats[-1][2] < 20


def test_the_true_state_wins_over_a_reveal(server, devices):
    match = before_the_third_publication(server)
    screen = Screen(devices, match)
    start = publish(match, screen)
    screen.go_to(start + 5)
    reopen(as_referee(match), 3, "A late report")
    wait_for(screen.page, "judging", 3)
    screen.shows("map")
    assert (owners_on_map(screen.page), screen.scores()) == (BEFORE, ["red 4", "blue 2"])

    screen.go_to(start + 60)
    start = publish(match, screen)
    screen.shows("title")
    set_owner(as_referee(match), "c", "red", "Blue came late")
    close_street(as_referee(match), "g", "Roadworks")
    announce(as_referee(match), "Mind the <b>trams</b>")
    expect(screen.page.locator(".announcement")).to_have_text("Mind the <b>trams</b>")
    assert owners_on_map(screen.page) == BEFORE | {"c": "red"}
    expect(screen.page.locator('[data-street="g"][data-closed]')).to_have_count(1)
    screen.go_to(start + 20)
    assert (owners_on_map(screen.page), screen.scores()) == (AFTER | {"c": "red"}, ["blue 6", "red 5"])


def test_an_open_screen_follows_a_rehearsal_its_reset_and_a_new_board(server, devices):
    match = Match(server, start=False)
    screen = Screen(devices, match)
    organiser = replace(as_referee(match), actor=ORGANISER)
    rehearsal = rehearse(organiser, ["red", "blue"], 60, auto_publish=False)
    match.place("red", soldier="a")
    match.fight()
    start = publish(match, screen)
    screen.go_to(start + 2)
    screen.shows("capture")
    expect(screen.page.locator("#ribbons")).to_contain_text("This is a rehearsal")
    reset(organiser, rehearsal.play.run)
    wait_for(screen.page, "waiting")
    screen.shows("map")
    assert (owners_on_map(screen.page), screen.scores()) == ({}, ["red 0", "blue 0"])
    alter(match, lambda game: with_board(game, "Sunday", demo_board()))
    expect(screen.page.locator(".map [data-street]")).to_have_count(len(demo_board().streets))


def test_reduced_motion_has_the_result_at_once_and_the_fights_in_turn(server, devices):
    match = before_the_third_publication(server, fights_on_projector=True)
    screen = Screen(devices, match, motion=False)
    start = publish(match, screen)
    screen.shows("summary")
    assert (owners_on_map(screen.page), screen.scores()) == (AFTER, ["blue 6", "red 5"])
    expect(screen.page.locator(".tally > span")).to_have_text(["+0 −1", "+3 −0"])
    assert screen.page.evaluate("document.getAnimations().length") == 0
    expect(screen.page.locator("#battle-line .squad")).to_have_text(["7= 7", "2= 2"])
    expect(screen.page.locator("#battle-line [data-rank]").first).to_have_attribute("data-rank", "kamikaze")
    screen.go_to(start + 13)
    expect(screen.page.locator("#battle-line [data-rank]")).to_have_attribute("data-rank", "loner")
    assert_accessible(screen.page)


COUNT_TONES = """window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (...when) { window.tones += 1; start.apply(this, when); };"""


def test_the_last_minute_counts_down_large_to_an_optional_gong(server, devices, match):
    screen = Screen(devices, match, motion=False, script=COUNT_TONES)
    page, figure = screen.page, screen.page.locator("#last-minute b")

    def tones_at_the_fight():
        fight_at = match.state()["fight_at"]
        screen.go_to(fight_at - 41.5)
        expect(figure).to_have_text("42")
        assert figure.bounding_box()["height"] > page.viewport_size["height"] / 3
        page.evaluate("window.tones = 0")
        screen.go_to(fight_at + 0.1)
        expect(page.locator("#clash")).to_be_visible()
        wait_for(page, "reporting")
        return page.evaluate("window.tones")

    screen.go_to(match.state()["fight_at"] - 61)
    screen.shows("map")
    assert tones_at_the_fight() == 0
    publish(match, screen)
    page.get_by_role("button", name="Gong").press("Enter")
    sample = page.evaluate("window.tones")
    assert tones_at_the_fight() == sample > 0

    page.get_by_role("button", name="Full screen").press("Enter")
    page.wait_for_function("() => document.fullscreenElement")


# Keeps sound blocked until a real click, as a browser does after a reload. Playwright's own calls would count as one.
NEEDS_A_CLICK = """{
  let isAllowed = false;
  addEventListener("click", (event) => (isAllowed ||= event.isTrusted), true);
  const state = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "state").get;
  Object.defineProperty(AudioContext.prototype, "state", { get() { return isAllowed ? state.call(this) : "suspended"; } });
}"""


def test_after_a_reload_the_gong_asks_for_its_click_and_then_sounds(devices, match):
    screen = Screen(devices, match, motion=False, script=COUNT_TONES + NEEDS_A_CLICK, locale="cs")
    page, request = screen.page, screen.page.locator("#sound-blocked")
    expect(request).to_be_hidden()
    page.locator("#gong").click()
    expect(request).to_be_hidden()
    page.reload()
    expect(request).to_be_visible()
    snap(page, "show-gong-blocked")
    page.locator(".staff").click()
    expect(request).to_be_hidden()
    fight_at = match.state()["fight_at"]
    screen.go_to(fight_at - 30)
    page.evaluate("window.tones = 0")
    screen.go_to(fight_at + 0.1)
    page.wait_for_function("() => window.tones > 0")


def test_a_game_ended_during_its_reveal_counts_up_from_the_totals_that_everybody_saw(server, devices):
    match = before_the_third_publication(server)
    screen = Screen(devices, match)
    start = publish(match, screen)
    end_now(as_referee(match), "Rain")
    wait_for(screen.page, "finished")
    screen.go_to(start + 1)
    assert screen.scores() == ["red 4", "blue 2"]
    _, begins, ends = reveal_of(screen, start)[-1]
    screen.go_to(start + begins + 0.1)
    expect(screen.page.locator(".tally > span")).to_have_text(["+3", "+12"])
    screen.go_to(start + ends + 0.1)
    assert screen.scores() == ["blue 14", "red 7"]


def test_a_game_with_no_points_ends_without_confetti(server, devices, match):
    screen = Screen(devices, match, locale="cs")
    end_now(as_referee(match), "Rain")
    wait_for(screen.page, "finished")
    screen.go_to(server.clock() + 2)
    screen.shows("scoreless")
    expect(screen.page.locator(".honours h2")).to_have_text("Tentokrát bez vítěze")
    assert screen.page.locator(".confetti").count() == 0
    snap(screen.page, "show-scoreless")
