import asyncio

from app.web.middleware.turnstile import AT_A_TIME, Turnstile
from tests.support.loops import awaited


def test_a_save_walks_past_a_flood_and_another_game_waits_for_one_pass():
    flood, page, save = ("GET", "/games/a/map"), ("GET", "/games/b/map"), ("PUT", "/games/c/rounds/1/placements/red")
    served = []

    async def serve(scope, *_):
        served.append((scope["method"], scope["path"]))

    async def arrive():
        turnstile = Turnstile(serve)
        scopes = [{"type": "http", "method": method, "path": path} for method, path in [*[flood] * 50, page, save]]
        requests = [asyncio.create_task(turnstile(scope, None, None)) for scope in scopes]
        await asyncio.sleep(0)
        requests.pop(20).cancel()
        await asyncio.gather(*requests)
        await turnstile(scopes[-2], None, None)

    awaited(arrive())
    assert served[: AT_A_TIME + 3] == [*[flood] * AT_A_TIME, save, flood, page]
    assert (served.count(flood), served[-1]) == (49, page)
