"""Run a program for as long as this one's standard input stays open: `python keeper.py PROGRAM ...`.

The system closes the server's end of that pipe however the server ends, so not even `kill -9` leaves a tunnel open.
"""

import os
import subprocess
import sys
from contextlib import suppress
from threading import Thread

POLITE_SECONDS = 1


def end_with_input(program: subprocess.Popen[bytes]) -> None:
    os.read(0, 1)
    program.terminate()
    with suppress(subprocess.TimeoutExpired):
        program.wait(POLITE_SECONDS)
    program.kill()


if __name__ == "__main__":
    kept = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    Thread(target=end_with_input, args=[kept], daemon=True).start()
    sys.exit(kept.wait())
