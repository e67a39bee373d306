"""A stand-in for `cloudflared`, which opens no tunnel. It logs as the real one does, when a test tells it to.

Run as a program, it copies to its standard error whatever is added to its script, and ends at a line "exit".
"""

import json
import os
import sys
import time
from pathlib import Path

GREETING = (
    "INF Thank you for trying Cloudflare Tunnel. Terms: (https://www.cloudflare.com/website-terms/)",
    "INF Requesting new quick Tunnel on trycloudflare.com...",
)
NO_INTERNET = 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": dial tcp: no such host'
BLOCKED = 'ERR Failed to dial a quic connection error="timeout: no recent network activity" connIndex=0'


class Cloudflared:
    """`new_server("--share", PATH=cloudflared.path)` finds it, and no other program."""

    def __init__(self, folder):
        self.path, self._script, self._started = str(folder), folder / "script", folder / "started"
        program = folder / "cloudflared"
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -I "{__file__}" "{folder}" "$@"\n')
        program.chmod(0o755)
        self.reset()

    def reset(self):
        self._script.write_text("")
        self.say(*GREETING)

    def say(self, *lines):
        with self._script.open("a") as script:
            script.writelines(f"{line}\n" for line in lines)

    def name(self, address):
        rows = ("Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):", address)
        self.say(f"INF +{'-' * 92}+", *(f"INF |  {row:<90}|" for row in rows), f"INF +{'-' * 92}+")

    def connect(self, index=0):
        self.say(f"INF Registered tunnel connection connIndex={index} event=0 location=ams01 protocol=quic")

    def disconnect(self, index=0):
        self.say(f'WRN Connection terminated error="timeout: no recent network activity" connIndex={index}')

    def die(self, last_words):
        self.say(last_words, "exit")

    @property
    def started(self):
        """{"pid": ..., "arguments": [...]}, once it runs."""
        return self._started.exists() and json.loads(self._started.read_text() or "null")


if __name__ == "__main__":
    home = Path(sys.argv[1])
    (home / "started").write_text(json.dumps({"pid": os.getpid(), "arguments": sys.argv[2:]}))
    with (home / "script").open() as script:
        while (line := script.readline()) != "exit\n":
            if line:
                print(time.strftime("%Y-%m-%dT%H:%M:%SZ"), line, end="", file=sys.stderr, flush=True)
            else:
                time.sleep(0.02)
    sys.exit(1)
