"""Runs `cloudflared` for a Cloudflare quick tunnel, and follows the tunnel's state by reading the program's log."""

import re
import shutil
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from pathlib import Path
from threading import Thread, Timer

from django.core.management import CommandError

from campaigns.core.live.sharing import State
from darkreach_site.folder import DataFolder, write_privately
from darkreach_site.serving import keeper

PATIENCE_SECONDS = 60.0
LAST_WORDS = 3

# The log draws a box around the tunnel's address. Other lines have links to Cloudflare's own site.
ADDRESS = re.compile(r"\|\s+(https?://[^\s/|]+)/?\s+\|")
CONNECTED = re.compile(r"Registered tunnel connection|Connection \S+ registered")
DISCONNECTED = re.compile(r"Unregistered tunnel connection|Connection terminated|Retrying connection")
# Cloudflare has dropped the address, as it does after the computer sleeps for long. cloudflared would retry for ever.
FORGOTTEN = re.compile(r"tunnel not found", re.I)
CONNECTION = re.compile(r"connIndex=(\d+)")

HOW_TO_INSTALL = {
    "darwin": "Install it with: brew install cloudflared",
    "win32": "Install it, then open a new window: winget install --id Cloudflare.cloudflared",
}
ANY_SYSTEM = "Install the .deb, .rpm or plain program from https://github.com/cloudflare/cloudflared/releases"


def find_program() -> str:
    if program := shutil.which("cloudflared"):
        return program
    raise CommandError(f"--share needs the program cloudflared. {HOW_TO_INSTALL.get(sys.platform, ANY_SYSTEM)}")


class Tunnel:
    """Calls `on_change`, in a thread of its own, whenever `state` has changed."""

    def __init__(self, program: str, port: int, folder: DataFolder, on_change: Callable[["Tunnel"], None]) -> None:
        # Without our config, cloudflared reads the user's own, whose rules would answer every visitor with a 404.
        config = folder.run / "cloudflared.yml"
        write_privately(config, "no-autoupdate: true\n")
        # The default protocol uses UDP, which hotels and campuses block, and a quick tunnel has no fallback.
        options = ["--config", str(config), "--protocol", "http2"]
        self.command = [program, "tunnel", *options, "--url", f"http://127.0.0.1:{port}"]
        self.on_change = on_change
        self.state, self.address = State.OPENING, ""
        self.last_words: deque[str] = deque(maxlen=LAST_WORDS)
        self._connections: set[str] = set()

    def open(self) -> None:
        Thread(target=self._run, name="tunnel", daemon=True).start()

    def _run(self) -> None:
        with subprocess.Popen(
            [sys.executable, "-I", Path(keeper.__file__), *self.command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            # Keep Ctrl-C from reaching the tunnel, which ends when the server does. `creationflags` is for Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        ) as kept:
            assert kept.stdin
            assert kept.stdout
            giving_up = Timer(PATIENCE_SECONDS, kept.stdin.close)
            giving_up.start()
            for line in kept.stdout:
                if line.strip() and not kept.stdin.closed:
                    self._read(line.strip())
                if self.state == State.INTERRUPTED and FORGOTTEN.search(line):
                    kept.stdin.close()
                if self.state != State.OPENING:
                    giving_up.cancel()
            giving_up.cancel()
        self._become(State.NEVER_OPENED if self.state == State.OPENING else State.ENDED)

    def _read(self, line: str) -> None:
        self.last_words.append(line)
        connection = "".join(CONNECTION.findall(line))
        if found := ADDRESS.search(line):
            self.address = found[1]
        elif CONNECTED.search(line):
            self._connections.add(connection)
        elif DISCONNECTED.search(line):
            self._connections.discard(connection)
        if self.address and self._connections:
            self._become(State.OPEN)
        elif self.state == State.OPEN:
            self._become(State.INTERRUPTED)

    def _become(self, state: State) -> None:
        if state != self.state:
            self.state = state
            self.on_change(self)
