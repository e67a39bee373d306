"""Copies SQLite's write-ahead log into the database file in the background, so that no roll has to.

Left alone, SQLite does that inside whichever commit brings the log to 1,000 pages, and that roll waits for all of them
to reach the disk (https://sqlite.org/wal.html#performance_considerations).
"""

import time
from contextlib import suppress
from threading import Thread

from django.db import Error, connection

EVERY_SECONDS = 1


def checkpoint() -> None:
    """It takes no write lock. Call it outside a transaction, after whatever has made the log grow."""
    if connection.vendor == "sqlite":
        with suppress(Error), connection.cursor() as cursor:  # requests report a full disk or damage
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")


def keep_checkpointing() -> None:
    def run() -> None:
        while True:
            time.sleep(EVERY_SECONDS)
            checkpoint()

    Thread(target=run, name="checkpoints", daemon=True).start()
