"""Put a backup back. All of it is unpacked and checked before anything is changed.

Each step after that is safe to repeat, so the next start finishes a restore that was killed.
"""

import errno
import os
import shutil
import sqlite3
import tempfile
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.core.management import CommandError
from django.db import Error, connection

from darkreach_site import integrity, schema
from darkreach_site.backups import databases
from darkreach_site.backups.manifest import MANIFEST, VERSION, Manifest
from darkreach_site.backups.saving import back_up, dated_name
from darkreach_site.folder import DataFolder, write_privately

# What zipfile, pydantic and sqlite3 raise for a damaged file.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, OSError, sqlite3.DatabaseError)


def restore(folder: DataFolder, file: Path) -> Path | None:
    """Returns where the replaced data is kept, if there was any."""
    database = databases.in_use()
    with folder.maintenance():
        if ports := folder.served_ports():
            raise CommandError(f"Darkreach is serving this data on port {ports[0]}. Stop it, then restore.")
        if database.has_other_users():
            raise CommandError("Another Darkreach is connected to this database. Stop it, then restore.")
        with tempfile.TemporaryDirectory(dir=folder.path, prefix=".restore-") as scratch:
            unpacked = DataFolder(Path(scratch) / "unpacked")
            unpack(file, unpacked)
            kept = _keep_present_data(folder)
            _flush(unpacked.path)
            unpacked.path.rename(folder.checked_backup.path)
        try:
            _load_database(folder.checked_backup)
        except (CommandError, Error, OSError):
            _discard(folder.checked_backup)
            raise
        _put_files_in_place(folder)
    return kept


def recover(folder: DataFolder) -> str:
    """Finish a restore that was killed, and delete leftover scratch folders. Returns a message for the host, if any."""
    with folder.maintenance():
        if was_cut_short := folder.checked_backup.path.exists():
            try:
                _load_database(folder.checked_backup)
                _put_files_in_place(folder)
            except (CommandError, Error, OSError) as error:
                cause = str(error).strip().partition("\n")[0].rstrip(".")
                raise CommandError(
                    f"A restore was cut short, and cannot be finished: {cause}. Mend that and start again, or delete "
                    f"{folder.checked_backup.path} and restore a backup."
                ) from error
        for leftover in folder.path.glob(".restore-*"):
            shutil.rmtree(leftover, ignore_errors=True)
    return "A restore was cut short, and has now been finished." if was_cut_short else ""


def unpack(file: Path, into: DataFolder) -> None:
    database = databases.in_use()
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    with file.open("rb") as stream:
        try:
            with ZipFile(stream) as archive:
                manifest = _accepted_manifest(archive, file)
                pictures = [f"pictures/{name}" for name in manifest.pictures]
                archive.extractall(into.path, [MANIFEST, database.file_name, into.key.name, *pictures])
            database.verify(into.path / database.file_name)
            if not into.stored_key():
                raise ValueError("the key is empty")
        except DAMAGE as error:
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                raise CommandError(f"The disk has no room to unpack {file}. Nothing was changed.") from error
            raise CommandError(f"{file} is damaged, or is not a Darkreach backup. Nothing was changed.") from error


def _accepted_manifest(archive: ZipFile, file: Path) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise CommandError(f"{file} is not a Darkreach backup. For one exported campaign, use `darkreach import`.")
    manifest, database = Manifest.of(archive), databases.in_use()
    if manifest.version > VERSION or schema.from_a_newer_version(manifest.migrations):
        raise CommandError(f"{file} is from a newer Darkreach. Upgrade, then restore it.")
    if manifest.database != database.name:
        raise CommandError(
            f"{file} is a backup of {manifest.database}, but this server uses {database.name} (see DATABASE_URL). "
            "To move campaigns between the two, export and import them."
        )
    return manifest


def _keep_present_data(folder: DataFolder) -> Path | None:
    kept = folder.backups / dated_name("before-restore")
    if not integrity.fault_in(folder.database):
        if schema.applied():
            back_up(folder, kept)
            return kept
        if not any(folder.pictures.iterdir()):
            return None
    # The database is lost or damaged, so it cannot be backed up. Copy the remaining files as they are.
    connection.close()
    remains = kept.with_suffix("")
    shutil.copytree(folder.pictures, remains / folder.pictures.name)
    for file in (folder.key, *folder.path.glob(f"{folder.database.name}*")):
        shutil.copy(file, remains)
    return remains


def _flush(unpacked: Path) -> None:
    for file in filter(Path.is_file, unpacked.rglob("*")):
        with file.open("r+b") as opened:
            os.fsync(opened.fileno())


def _load_database(checked: DataFolder) -> None:
    database, kind = databases.in_use(), _manifest_in(checked).database
    if kind != database.name:
        raise CommandError(f"it is for {kind}, but this server uses {database.name} (see DATABASE_URL)")
    if (file := checked.path / database.file_name).exists():
        database.load(file)
        file.unlink(missing_ok=True)


def _put_files_in_place(folder: DataFolder) -> None:
    checked = folder.checked_backup
    write_privately(folder.key, checked.stored_key())
    _swap_pictures(folder, checked)
    for about_the_old_data in (folder.backed_up, folder.upgrading):
        about_the_old_data.unlink(missing_ok=True)
    _discard(checked)


def _swap_pictures(folder: DataFolder, checked: DataFolder) -> None:
    """File by file, since the pictures folder itself may be a link or a disk of its own."""
    wanted = {folder.pictures / name for name in _manifest_in(checked).pictures}
    for old in [file for file in folder.pictures.rglob("*") if file.is_file() and file not in wanted]:
        old.unlink()
    for new in [file for file in checked.pictures.rglob("*") if file.is_file()]:
        target = folder.pictures / new.relative_to(checked.pictures)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(new, target)


def _manifest_in(checked: DataFolder) -> Manifest:
    return Manifest.model_validate_json((checked.path / MANIFEST).read_bytes())


def _discard(checked: DataFolder) -> None:
    """Rename before deleting, so that after a kill the next start cannot restore from a half-deleted folder."""
    with tempfile.TemporaryDirectory(dir=checked.path.parent, prefix=".restore-") as scratch:
        checked.path.rename(Path(scratch) / "done")
