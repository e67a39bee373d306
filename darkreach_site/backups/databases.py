"""For SQLite and PostgreSQL: saving a consistent snapshot of the database in a file, and loading it again."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from campaigns.core.util import disk
from campaigns.transfer.exporting import snapshot


class SQLite:
    name = "SQLite"
    file_name = "darkreach.sqlite3"
    PAGES_AT_ONCE = disk.AT_ONCE // 4096

    def dump(self, file: Path) -> None:
        with (
            connection.wrap_database_errors,
            file.open("wb") as on_disk,
            closing(sqlite3.connect(file)) as copy,
            snapshot(),
        ):
            copy.execute("PRAGMA synchronous=OFF")
            # The snapshot begins at the first read. Without one, every new commit would restart the copying.
            connection.connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
            connection.connection.backup(copy, pages=self.PAGES_AT_ONCE, progress=lambda *_: os.fsync(on_disk))
        with connection.wrap_database_errors:
            self.verify(file)

    def verify(self, file: Path) -> None:
        with closing(sqlite3.connect(file)) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
            database.execute("SELECT name FROM django_migrations").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError("the database is malformed")

    def load(self, file: Path) -> None:
        connection.close()
        live = connection.settings_dict["NAME"]
        for suffix in ("-wal", "-shm"):  # left in place, the old log would be replayed into the new file
            Path(f"{live}{suffix}").unlink(missing_ok=True)
        os.replace(file, live)

    def has_other_users(self) -> bool:
        return False  # any server on this file uses this data folder, so `served_ports` finds it


class PostgreSQL:
    name = "PostgreSQL"
    file_name = "darkreach.sql"
    LAST_WORDS = b"-- PostgreSQL database dump complete"

    def dump(self, file: Path) -> None:
        self._run("pg_dump", "--clean", "--if-exists", "--no-owner", "--no-privileges", "--no-sync", f"--file={file}")

    def verify(self, file: Path) -> None:
        with file.open("rb") as script:
            if not any(line.startswith(self.LAST_WORDS) for line in script):
                raise ValueError("the dump is incomplete")

    def load(self, file: Path) -> None:
        # Drop every table, including those that are newer than the backup, in the same transaction as the load.
        tables = map(connection.ops.quote_name, connection.introspection.table_names())
        drops = [f"--command=DROP TABLE {table} CASCADE" for table in tables]
        self._run("psql", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", *drops, f"--file={file}")

    def has_other_users(self) -> bool:
        """Whether a server with another data folder, perhaps on another machine, is connected."""
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() "
                "AND application_name = current_setting('application_name')"
            )
            return bool(cursor.rowcount)

    def _run(self, program: str, *options: str) -> None:
        if not shutil.which(program):
            raise CommandError(f"Backups of PostgreSQL need {program}. On Debian: apt install postgresql-client")
        # Django knows how to pass the connection on, with the password kept off the command line.
        psql, secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, ["-w", *options])
        environment = os.environ | (secrets or {})
        done = subprocess.run([program, *psql[1:]], env=environment, capture_output=True, text=True, errors="replace")
        if done.returncode:
            cause = " ".join(line for line in done.stderr.splitlines() if "error" in line.lower()) or done.stderr
            raise CommandError(f"{program} failed, and nothing was changed: {' '.join(cause.split())}")


def in_use() -> SQLite | PostgreSQL:
    return SQLite() if connection.vendor == "sqlite" else PostgreSQL()
