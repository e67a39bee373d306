"""The data folder: the paths in it, and the locks between processes that share it."""

import os
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import BaseFileLock, FileLock, Timeout

DEFAULT_PORT = 8000


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "darkreach.sqlite3"

    @property
    def key(self) -> Path:
        return self.path / "secret_key"

    @property
    def host_secret(self) -> Path:
        return self.path / "host_secret"

    @property
    def pictures(self) -> Path:
        return self.path / "pictures"

    @property
    def uploads(self) -> Path:
        return self.path / "uploads"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def static(self) -> Path:
        return self.path / "static"

    @property
    def run(self) -> Path:
        return self.path / "run"

    @property
    def backed_up(self) -> Path:
        """Records the campaigns' state at the last automatic backup, to tell whether anything has changed since."""
        return self.run / "backed-up"

    @property
    def upgrading(self) -> Path:
        """Exists during an upgrade, and holds the name of the backup that was made before it."""
        return self.run / "upgrading"

    @property
    def checked_backup(self) -> "DataFolder":
        """A backup that is unpacked and checked, and has yet to be put in place. It outlasts a killed restore."""
        return DataFolder(self.path / ".restore-checked")

    def create(self) -> None:
        """Make whatever is missing, and prove that the folder can be written to."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.path).close()
            self.pictures.mkdir(exist_ok=True)
            self.run.mkdir(exist_ok=True)
            for file in (self.key, self.host_secret):
                if not text_in(file):
                    with self.maintenance():
                        write_privately(file, text_in(file) or new_key())
        except OSError as error:
            raise ImproperlyConfigured(
                f"Cannot write to the data folder {self.path} ({error.strerror}). "
                "Mend that, or name another folder with --data-dir or DARKREACH_DATA_DIR."
            ) from error

    def stored_key(self) -> str:
        """The key of an unfinished restore wins, because the settings are read before that restore is finished."""
        return text_in(self.checked_backup.key) or text_in(self.key)

    def newest_backup(self) -> Path | None:
        """Leaves out the "before-restore" backups, which hold data that the host chose to replace."""
        saved = [file for file in self.backups.glob("*.zip") if not file.name.startswith("before-restore")]
        return max(saved, key=os.path.getmtime, default=None)

    def last_port(self) -> int:
        """The port that was last served on, so that other commands print links that work."""
        try:
            return int((self.run / "port").read_text())
        except (OSError, ValueError):
            return DEFAULT_PORT

    def remember_port(self, port: int) -> None:
        if port != self.last_port():
            write_privately(self.run / "port", str(port))

    def last_origin(self) -> str:
        """The address that other devices last used, or empty if only this computer could reach the server."""
        return text_in(self.run / "origin")

    def remember_origin(self, origin: str) -> None:
        if origin != self.last_origin():
            write_privately(self.run / "origin", origin)

    def maintenance(self) -> BaseFileLock:
        """Held, by one process at a time, to set up, migrate, back up or restore. A holder may take it again."""
        return FileLock(self.run / "maintenance.lock", is_singleton=True)

    def serving(self, port: int) -> BaseFileLock:
        """Held by a server for as long as it lives. The system lets go of it however the server ends."""
        return FileLock(self.run / f"server-{port}.lock")

    def served_ports(self) -> list[int]:
        """The ports of the servers that run on this folder now. Ask while holding the maintenance lock."""
        ports = []
        for file in self.run.glob("server-*.lock"):
            port = int(file.stem.removeprefix("server-"))
            try:
                with self.serving(port).acquire(blocking=False):
                    pass
            except Timeout:
                ports.append(port)
        return sorted(ports)


def new_key() -> str:
    return secrets.token_urlsafe(48)


def text_in(file: Path) -> str:
    return file.read_text().strip() if os.path.exists(file) else ""


def write_privately(path: Path, text: str) -> None:
    """Write a file that only its owner can read, and that a crash leaves whole or not at all."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
    os.replace(draft.name, path)
