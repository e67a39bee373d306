"""Finding out that the data folder is damaged, and telling the host in one line how to recover."""

import logging
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from darkreach_site.folder import DataFolder

CODES = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
# Set once a running server has met damage. Only a restore mends it, and that needs a restart.
found = threading.Event()


def way_out(folder: DataFolder) -> str:
    if newest := folder.newest_backup():
        return f'To go back to the newest backup, run: darkreach restore "{newest}"'
    return f"There is no backup in {folder.backups}. `darkreach restore FILE` takes one from elsewhere."


def fault_in(database: Path, *, thorough: bool = True) -> str:
    """What is wrong with the SQLite file, or "" if nothing is.

    It avoids Django's connection, which stays open if it fails while connecting. Windows would keep the file locked.
    """
    if connection.vendor != "sqlite" or not database.exists():
        return ""
    if not database.stat().st_size:
        return "it is an empty file"
    if not thorough:
        return ""
    try:
        with closing(sqlite3.connect(database, timeout=30)) as opened:
            (verdict,) = opened.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        return str(error) if error.sqlite_errorname.startswith(CODES) else ""
    return "" if verdict == "ok" else "some of its pages are malformed"


def require_sound_database(folder: DataFolder, *, thorough: bool) -> None:
    with folder.maintenance():
        if fault := fault_in(folder.database, thorough=thorough):
            afresh = "To start with no campaigns, move that file away."
            raise CommandError(f"The database {folder.database} is damaged: {fault}. {afresh} {way_out(folder)}")


def lost_database(folder: DataFolder) -> str:
    """A warning if the database is missing although backups or pictures show that there was one."""
    if connection.vendor != "sqlite" or folder.database.exists():
        return ""
    if not (folder.newest_backup() or any(folder.pictures.iterdir())):
        return ""
    return f"The database {folder.database} is missing, so a new one is begun. {way_out(folder)}"


def lost_key(folder: DataFolder) -> str:
    """Call after making a new key. Returns a warning if there are seats, as browsers held them by the old key."""
    seats = apps.get_model("campaigns.Seat")
    if seats._meta.db_table not in connection.introspection.table_names() or not seats.objects.exists():
        return ""
    newest = folder.newest_backup()
    old = f"The old key is in the newest backup, {newest}" if newest else "No backup holds the old key."
    return (
        f"The key {folder.key} was missing, so a new one was made, and every browser has lost its seats. "
        f"Their links still work, and `darkreach links` prints them. {old}"
    )


def report() -> None:
    """Log once that the running server's database is damaged."""
    if not found.is_set():
        found.set()
        folder = DataFolder(settings.DATA_DIR)
        logging.getLogger(__name__).error(
            "The database %s is damaged. Stop the server. %s", folder.database, way_out(folder)
        )
