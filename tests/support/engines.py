"""Debian's Firefox and WebKit, which Playwright cannot drive. Both take WebDriver's commands, each in its own way."""

import json
import os
import signal
import socket
import subprocess
import time
from base64 import b64decode
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx

from tests.runner.skips import program
from tests.support.servers import eventually

PATIENCE = 60
QUIET_FIREFOX = {
    "marionette.port": 0,
    # No name is looked up, so whatever is still on cannot call out.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "toolkit.telemetry.enabled": False,
    # Fewer processes.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
}
NOTE_ERRORS = """
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""


class DriverError(Exception):
    pass


class Window:
    """`send` takes a command's name in Firefox's protocol, its path in the standard one, and its arguments."""

    def __init__(self, name, send):
        self.name, self._send = name, send

    def open(self, url, width=460, height=800):
        self._send("SetWindowRect", "POST window/rect", width=width, height=height)
        self._send("Navigate", "POST url", url=url)

    def run(self, script, *arguments):
        return self._send("ExecuteScript", "POST execute/sync", script=script, args=arguments)

    def wait_for(self, selector):
        """An element that is shown. Until the next page has come, a command may fail."""
        script = "const found = document.querySelector(arguments[0]); return found?.getClientRects().length && found"
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(DriverError):
                if found := self.run(script, selector):
                    return next(iter(found.values()))
            time.sleep(0.2)
        raise AssertionError(f"no {selector} in: {self.run('return document.body.innerText')}")

    def click(self, selector):
        element = self.wait_for(selector)
        self._send("ElementClick", f"POST element/{element}/click", id=element)

    def type(self, selector, text):
        element = self.wait_for(selector)
        self._send("ElementSendKeys", f"POST element/{element}/value", id=element, text=text)

    def note_errors(self):
        self.run(NOTE_ERRORS)

    def assert_sound(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            picture = self._send("TakeScreenshot", "GET screenshot", full=False)
            Path(folder, f"{self.name}-{name}.png").write_bytes(b64decode(picture))
        assert self.run("return window.errors") == []
        assert self.run("return document.documentElement.scrollWidth <= innerWidth")
        assert not self.run("return document.getElementById('too-old').getClientRects().length")


@contextmanager
def _running(command, folder, pass_fds=(), **environment):
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    environment = {**os.environ, **homes, **environment}
    with subprocess.Popen(command, env=environment, pass_fds=pass_fds, start_new_session=True) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(folder):
    """FIREFOX names another build, such as the oldest that is supported."""
    executable = os.environ.get("FIREFOX") or program("firefox-esr")
    (folder / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in QUIET_FIREFOX.items()))
    port_file = folder / "MarionetteActivePort"
    with _running([executable, "--headless", "--marionette", "--no-remote", "--profile", folder], folder):
        port = int(eventually(lambda: port_file.exists() and port_file.read_text(), PATIENCE))
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as line, line.makefile("rb") as answers:

            def receive():
                return json.loads(answers.read(int(b"".join(iter(lambda: answers.read(1) or b":", b":")))))

            def send(name, _path, **arguments):
                if name == "ExecuteScript":
                    arguments["sandbox"] = None
                message = json.dumps([0, 1, f"WebDriver:{name}", arguments]).encode()
                line.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                if error:
                    raise DriverError(error["message"])
                return result and result.get("value")

            receive()
            send("NewSession", None)
            yield Window("firefox", send)


@contextmanager
def webkit(folder):
    driver, xvfb = program("WebKitWebDriver"), program("Xvfb")
    with ExitStack() as stack:
        with (folder / "display").open("w") as number:
            screen = [xvfb, "-displayfd", str(number.fileno()), "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
            stack.enter_context(_running(screen, folder, pass_fds=[number.fileno()]))
        display = eventually((folder / "display").read_text, PATIENCE).strip()
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1", "no_proxy": "127.0.0.1"}
        stack.enter_context(_running([driver, f"--port={port}"], folder, DISPLAY=f":{display}", **plain))
        http = stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE))

        def is_listening():
            with suppress(httpx.ConnectError):
                return http.get("/status")

        eventually(is_listening, PATIENCE)
        started = http.post("/session", json={"capabilities": {}})
        assert started.is_success, started.text
        session = f"/session/{started.json()['value']['sessionId']}"

        def send(_name, command, **arguments):
            method, path = command.split()
            answer = http.request(method, f"{session}/{path}", json=arguments if method == "POST" else None)
            if answer.is_error:
                raise DriverError(answer.text)
            return answer.json()["value"]

        yield Window("webkit", send)
