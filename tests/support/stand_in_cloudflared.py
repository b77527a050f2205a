"""Stands in for cloudflared and for Cloudflare's edge, on loopback, with a quick tunnel's limits.

It holds every answer back until it is whole, so it carries no stream, and it takes 200 requests at once. Its folder has
its certificate, and the files by which a test steers it and reads what it saw.
"""

import asyncio
import json
import os
import re
import secrets
import ssl
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

MOST_IN_FLIGHT = 200
FOLDER, ARGUMENTS = Path(sys.argv[1]), sys.argv[2:]
TARGET = urlsplit(ARGUMENTS[ARGUMENTS.index("--url") + 1])
seen = {"pid": os.getpid(), "arguments": ARGUMENTS, "token": os.environ.get("TUNNEL_TOKEN")}
counts = {"requests": 0, "streams": 0, "in_flight": 0, "most_in_flight": 0, "refused": 0}


def say(level, text):
    print(f"2030-05-18T12:00:00Z {level} {text}", file=sys.stderr, flush=True)


def own_answer(status, body=b""):
    return b"HTTP/1.1 %d Edge\r\nContent-Length: %d\r\n\r\n%s" % (status, len(body), body)


def is_offline():
    return (FOLDER / "offline").exists()


async def from_origin(head, body):
    """A test names its visitor in a header, since all of them really are on loopback."""
    visitor = re.search(rb"(?i)\r\ntest-visitor: (\S+)", head)
    visitor = visitor[1] if visitor else b"203.0.113.1"
    head = re.sub(rb"(?i)\r\n(connection|cf-connecting-ip|x-forwarded-proto): [^\r]*", b"", head[:-4])
    added = b"\r\nCf-Connecting-Ip: %s\r\nX-Forwarded-For: %s\r\nX-Forwarded-Proto: https" % (visitor, visitor)
    reader, writer = await asyncio.open_connection(TARGET.hostname, TARGET.port)
    writer.write(head + added + b"\r\nConnection: close\r\n\r\n" + body)
    answer = await reader.read()
    writer.close()
    return answer.replace(b"connection: close\r\n", b"", 1)


async def carry(reader, writer):
    with suppress(OSError, asyncio.IncompleteReadError):
        while head := await reader.readuntil(b"\r\n\r\n"):
            length = re.search(rb"(?i)\r\ncontent-length: (\d+)", head)
            body = await reader.readexactly(int(length[1]) if length else 0)
            counts["requests"] += 1
            counts["streams"] += b"live=stream" in head.partition(b"\r\n")[0]
            if is_offline() or counts["in_flight"] >= MOST_IN_FLIGHT:
                counts["refused"] += 1
                writer.write(own_answer(530 if is_offline() else 429))
                continue
            counts["in_flight"] += 1
            counts["most_in_flight"] = max(counts["most_in_flight"], counts["in_flight"])
            try:
                writer.write(await from_origin(head, body))
            finally:
                counts["in_flight"] -= 1
    writer.close()


async def report(reader, writer):
    await reader.readuntil(b"\r\n\r\n")
    writer.write(own_answer(503 if is_offline() else 200, json.dumps(counts).encode()))
    writer.close()


async def main():
    say("INF", "Thank you for trying this. Its terms are at https://terms.game.test/ .")
    if (FOLDER / "refusing").exists():
        say("ERR", f'failed to request quick Tunnel: Post "https://api.game.test/tunnel" {seen["token"] or ""}')
        sys.exit(1)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(FOLDER / "certificate.pem", FOLDER / "key.pem")
    lasting_port = int((FOLDER / "lasting-port").read_text()) if "run" in ARGUMENTS else 0
    edge = await asyncio.start_server(carry, "127.0.0.1", lasting_port, ssl=tls)
    metrics = await asyncio.start_server(report, "127.0.0.1", 0)
    port, metrics_port = (server.sockets[0].getsockname()[1] for server in (edge, metrics))
    with (FOLDER / "runs.jsonl").open("a") as runs:
        print(json.dumps(seen | {"port": port, "metrics_port": metrics_port}), file=runs)
    if "run" not in ARGUMENTS:
        say("INF", "|  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |")
        say("INF", f"|  https://several-rather-long-words-{secrets.token_hex(3)}.game.test:{port}          |")
    say("INF", f"Starting metrics server on 127.0.0.1:{metrics_port}/metrics")
    await edge.serve_forever()


asyncio.run(main())
