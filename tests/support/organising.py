"""What an organiser does on the pages."""

from tests.support.pages import wait_for


def go_on(page, to):
    """Saves a step of the set-up. `to` is the step that follows, or "checklist"."""
    page.locator("#onward").click()
    arrive(page, to)


def go_to_step(page, step):
    """By the trail, which saves whatever was changed."""
    page.locator(f'.trail [data-step="{step}"]').click()
    arrive(page, step)


def arrive(page, step):
    page.wait_for_url("**/organiser/games/*" if step == "checklist" else f"**/setup/{step}")


def create_two_teams(page, name="Saturday"):
    """From the form for a new game to the step for players, with Red and Blue of eight. Returns the game's id."""
    page.locator("[name=name]").fill(name)
    go_on(page, "teams")
    for row in (3, 2):
        page.locator(".remove-team").nth(row).click()
    go_on(page, "players")
    return page.url.split("/games/")[1].split("/")[0]


def link_of(page, key):
    """On a game's page: "captain-red", "referee-1" or "projector"."""
    return page.locator(f"#link-{key} input[readonly]").input_value()


def start_game_from_form(page):
    """From the form for a new game to its running first round, at the desk. Returns the game's id."""
    game_id = create_two_teams(page)
    go_to_step(page, "checklist")
    page.goto(link_of(page, "referee-1"))
    page.locator("#start button").click()
    wait_for(page, "planning", 1)
    return game_id
