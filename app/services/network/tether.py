"""Runs a command until this script's input is closed, which also happens when the server is killed.

A tunnel that outlived its server would keep the laptop public, with no page to say so.
"""

import os
import signal
import subprocess
import sys
import threading


def main(command: list[str]) -> int:
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stdout, stderr=sys.stdout)
    except OSError as error:
        sys.exit(f"ERR {error}")
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: child.kill())

    def end_with_input() -> None:
        os.read(0, 1)
        child.kill()

    threading.Thread(target=end_with_input, daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    os._exit(main(sys.argv[1:]))
