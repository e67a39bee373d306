"""Put a backup back. All of it is unpacked and checked before anything is changed."""

import errno
import shutil
import sqlite3
import tempfile
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.core.management import CommandError
from django.db import connection

from darkreach_site import integrity, schema
from darkreach_site.backups import databases
from darkreach_site.backups.manifest import MANIFEST, VERSION, Manifest
from darkreach_site.backups.saving import back_up, dated_name
from darkreach_site.folder import DataFolder, write_privately

# What zipfile, pydantic and sqlite3 raise for bytes that are not what they should be.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError, OSError, sqlite3.DatabaseError)


def restore(folder: DataFolder, file: Path) -> Path | None:
    """Returns where the replaced data is kept, if there was any."""
    database = databases.in_use()
    with folder.maintenance(), tempfile.TemporaryDirectory(dir=folder.path, prefix=".restore-") as scratch:
        if ports := folder.served_ports():
            raise CommandError(f"Darkreach is serving this data on port {ports[0]}. Stop it, then restore.")
        if database.has_other_users():
            raise CommandError("Another Darkreach is connected to this database. Stop it, then restore.")
        unpacked = DataFolder(Path(scratch))
        unpack(file, unpacked)
        kept = _keep_present_data(folder)
        database.load(unpacked.path / database.file_name)
        write_privately(folder.key, unpacked.stored_key())
        _swap_pictures(folder, unpacked)
    return kept


def unpack(file: Path, into: DataFolder) -> None:
    database = databases.in_use()
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    with file.open("rb") as stream:
        try:
            with ZipFile(stream) as archive:
                manifest = _accepted_manifest(archive, file)
                pictures = [f"pictures/{name}" for name in manifest.pictures]
                archive.extractall(into.path, [database.file_name, into.key.name, *pictures])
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
    # A lost or damaged database is the very reason to restore, so keep what is left of the data as it lies.
    connection.close()
    remains = kept.with_suffix("")
    shutil.copytree(folder.pictures, remains / folder.pictures.name)
    for file in (folder.key, *folder.path.glob(f"{folder.database.name}*")):
        shutil.copy(file, remains)
    return remains


def _swap_pictures(folder: DataFolder, unpacked: DataFolder) -> None:
    """Entry by entry, since the pictures folder itself may be a link or a disk of its own."""
    discarded = tempfile.mkdtemp(dir=unpacked.path)
    for old in list(folder.pictures.iterdir()):
        shutil.move(old, discarded)
    for new in list(unpacked.pictures.glob("*")):
        shutil.move(new, folder.pictures)
