"""A clean stop. It need not wait for requests: what a screen has shown is committed, and the rest is rolled back."""

import contextlib
import os
import signal
import sqlite3
from collections.abc import Callable
from threading import Thread

from django.db import connection

# One Ctrl-C may arrive twice: from the terminal, and from the program that started this one.
ECHO_SECONDS = 1


def stop_on_signals(last_work: Callable[[], None]) -> None:
    def stop(signal_number: int, frame: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        # This handler blocks the event loop, so no more requests come in. The work needs a thread of its own,
        # because Django allows no query on the event loop's thread.
        worker = Thread(target=last_work)
        worker.start()
        worker.join(ECHO_SECONDS)
        signal.signal(signal.SIGINT, lambda *_: _exit())
        while worker.is_alive():
            worker.join(0.1)  # on Windows, a second Ctrl-C cannot interrupt a join that has no timeout
        _exit()

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    # Closing the terminal is a stop too, unless `nohup` has said otherwise.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, stop)


def _exit() -> None:
    if connection.vendor == "sqlite":
        # Copy the write-ahead log into the database, so that a copy of the one database file is complete.
        with contextlib.suppress(sqlite3.Error):
            database = sqlite3.connect(connection.settings_dict["NAME"], timeout=0.1)
            database.executescript("PRAGMA fullfsync=ON; PRAGMA wal_checkpoint(TRUNCATE)")
    os._exit(0)
