"""Stand-ins for Overpass on loopback. No test asks a real map server."""

import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

# Held but never listened on, so it refuses every connection and can be nobody else's.
_closed = socket.socket()
_closed.bind(("127.0.0.1", 0))
NO_OVERPASS = f"http://127.0.0.1:{_closed.getsockname()[1]}/api/interpreter"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.server.requests.append((self.headers["User-Agent"], form["data"][0]))
        self.server.may_answer.wait(60)
        status, body, *lacking = self.server.answer
        self.send_response(status)
        self.send_header("Content-Length", str(len(body) + sum(lacking)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def stand_in():
    """Its `answer` is a status, a body, and perhaps how many more bytes it promises than it sends."""
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/api/interpreter"
        server.requests, server.answer, server.may_answer = [], (504, b""), threading.Event()
        server.may_answer.set()
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.may_answer.set()
            server.shutdown()
