"""A loopback proxy in front of a test's own server, which behaves as the networks on a square do."""

import asyncio
import base64
import hashlib
import ssl
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

PACKET, PACKET_HEADERS = 1400, 40


@dataclass(eq=False)
class _Line:
    """One connection from the browser, and its twin to the server."""

    browser: asyncio.StreamWriter
    server: asyncio.StreamWriter
    opened_at: float
    request: bytes = b""
    is_dead: bool = False
    kept_back: bytearray = field(default_factory=bytearray)

    def close(self):
        self.browser.transport.abort()
        self.server.transport.abort()


class Network:
    """`latency` is a round trip in seconds, which opening a connection also costs; `rate` is bytes a second."""

    def __init__(self, server, *, latency=0, rate=None, tls=None):
        self.server, self.latency, self.rate = server, latency, rate
        self.bytes = 0
        self._packets = []
        self.requests = []
        self.delayed_saves = []
        self.lost_answers = 0
        self._lines = set()
        self._free_at = {"up": 0, "down": 0}
        self.mend()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._carry, "127.0.0.1", 0, ssl=tls))
        self.url = f"{'https' if tls else 'http'}://game.test:{self._listener.sockets[0].getsockname()[1]}"

    def mend(self):
        """New connections work again. Those that died stay dead."""
        self.is_cut = self.is_silent = self.loses_answers = self.delays_saves = False
        # A stream passes only in whole blocks of this size.
        self.stream_block = 1
        # What a tunnel says in place of the server.
        self.own_answer = None

    def cut(self):
        """No signal, and the browser knows it."""
        self.is_cut = True
        self._run(self._close_lines())

    def fall_silent(self):
        """Everything is swallowed, and nothing is closed."""
        self.is_silent = True
        for line in list(self._lines):
            line.is_dead = True

    def deliver_delayed_save(self):
        """The oldest save that was held up reaches the server after all. Returns the status of the answer."""

        async def deliver():
            reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
            writer.write(self.delayed_saves[0])
            status = int((await reader.readline()).split()[1])
            writer.close()
            return status

        return self._run(deliver())

    def bytes_until(self, moment):
        """What had begun to cross a slow link by then."""
        return sum(size for at, size in self._packets if at <= moment)

    def is_keeping_back(self):
        return any(line.kept_back for line in list(self._lines))

    def count(self, text):
        return sum(text in request for request in self.requests)

    def close(self):
        async def finish():
            self._listener.close()
            await self._close_lines()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        self._run(finish())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(20)

    async def _close_lines(self):
        for line in list(self._lines):
            line.close()

    async def _carry(self, from_browser, browser):
        with suppress(OSError, asyncio.CancelledError):
            if not self.is_cut:
                from_server, server = await asyncio.open_connection("127.0.0.1", self.server.port)
                line = _Line(browser, server, self._loop.time(), is_dead=self.is_silent)
                self._lines.add(line)
                await asyncio.gather(self._requests(from_browser, line), self._answers(from_server, line))
        browser.transport.abort()

    async def _requests(self, reader, line):
        with suppress(OSError, asyncio.IncompleteReadError):
            while not self.is_cut:
                head = await reader.readuntil(b"\r\n\r\n")
                _, _, length = head.lower().partition(b"content-length: ")
                request = head + await reader.readexactly(int(length.split()[0]) if length else 0)
                line.request = head.split(b" HTTP/")[0]
                self.requests.append(line.request.decode())
                if self.delays_saves and line.request.startswith(b"PUT"):
                    self.delayed_saves.append(request)
                    break
                if self.own_answer:
                    line.browser.write(self.own_answer)
                    continue
                await asyncio.sleep(line.opened_at + self.latency - self._loop.time())
                await self._pass(request, "up", line.server, line)
        self._lines.discard(line)
        line.close()

    async def _answers(self, reader, line):
        with suppress(OSError):
            while data := await reader.read(65536):
                if self.loses_answers and line.request.startswith(b"PUT"):
                    self.lost_answers += 1
                    break
                if b"live=stream" in line.request:
                    line.kept_back += data
                    whole = len(line.kept_back) // self.stream_block * self.stream_block
                    data, line.kept_back = bytes(line.kept_back[:whole]), line.kept_back[whole:]
                await self._pass(data, "down", line.browser, line)
        await asyncio.sleep(self.latency)
        if not line.is_dead:
            line.browser.close()

    async def _pass(self, data, direction, writer, line):
        """Connections take turns, a packet at a time, on one link in each direction."""
        size = PACKET if self.rate else len(data) or 1
        for start in range(0, len(data), size):
            if line.is_dead or writer.is_closing():
                return
            packet = data[start : start + size]
            self.bytes += len(packet) + PACKET_HEADERS * -(-len(packet) // PACKET)
            if not self.rate:
                writer.write(packet)
                continue
            self._packets.append((time.time(), len(packet) + PACKET_HEADERS))
            # A timer that fires a little late must not slow the link down.
            begins = max(self._free_at[direction], self._loop.time() - (0.005 if start else 0))
            self._free_at[direction] = sent_at = begins + (len(packet) + PACKET_HEADERS) / self.rate
            self._loop.call_at(sent_at + self.latency / 2, _write, writer, packet)
            await asyncio.sleep(sent_at - self._loop.time())


def _write(writer, packet):
    if not writer.is_closing():
        writer.write(packet)


def certificate_for_game_test(folder):
    """The proxy's TLS context, and the fingerprint by which Chromium can be told to trust it."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    making = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=game.test"
    subprocess.run([*making.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    public = subprocess.check_output(["openssl", "pkey", "-in", key, "-pubout", "-outform", "DER"])
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, base64.b64encode(hashlib.sha256(public).digest()).decode()
