"""Runs in the zip's own Python: the code that only Windows has."""

import asyncio
import socket
import sys
import time

from app.cli.windows import event_loop
from app.services.core.awake_time import seconds_awake
from app.services.network import cloudflared


async def answers_after_a_failed_accept():
    accept, failures = asyncio.IocpProactor.accept, [ConnectionResetError(64, "The phone hung up")]

    def fail_once(proactor, listener):
        if failures:
            raise failures.pop()
        return accept(proactor, listener)

    asyncio.IocpProactor.accept = fail_once
    listener = socket.create_server(("127.0.0.1", 0))
    async with await asyncio.start_server(lambda _, writer: (writer.write(b"hello"), writer.close()), sock=listener):
        reader, _ = await asyncio.open_connection(*listener.getsockname())
        return await asyncio.wait_for(reader.read(), 20) == b"hello" and not failures


def runs_a_tunnels_program(program):
    run, deadline = cloudflared.Run(program, "http://127.0.0.1:1", ""), time.monotonic() + 60
    while not run.quick_origin and time.monotonic() < deadline:
        time.sleep(0.1)
    run.close()
    return run.quick_origin == "https://words.game.test" and run.has_ended


assert event_loop().run_until_complete(answers_after_a_failed_accept())
before = seconds_awake()
time.sleep(0.5)
assert 0.4 < seconds_awake() - before < 30
assert runs_a_tunnels_program(sys.argv[1])
