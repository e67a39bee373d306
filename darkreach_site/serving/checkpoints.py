"""Copying SQLite's write-ahead log into the database file, beside play and not within it.

Left alone, SQLite does that inside whichever commit brings the log to 1,000 pages, and that roll waits for all of them
to reach the disk (https://sqlite.org/wal.html#performance_considerations).
"""

import time
from contextlib import suppress
from threading import Thread

from django.db import Error, connection

EVERY_SECONDS = 1


def start() -> None:
    if connection.vendor == "sqlite":
        Thread(target=_keep_checkpointing, name="checkpoints", daemon=True).start()


def _keep_checkpointing() -> None:
    while True:
        time.sleep(EVERY_SECONDS)
        with suppress(Error), connection.cursor() as cursor:  # requests report a full disk or damage
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
