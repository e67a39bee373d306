"""Write a backup."""

import contextlib
import io
import os
import tempfile
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.core.management import CommandError

from campaigns.core.util.disk import SteadyFile, delete_steadily
from darkreach_site import schema
from darkreach_site.backups import databases
from darkreach_site.backups.manifest import MANIFEST, VERSION, Manifest
from darkreach_site.folder import DataFolder


def dated_name(prefix: str) -> str:
    return f"{prefix}-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}"[:-3] + ".zip"


def back_up(folder: DataFolder, target: Path, campaigns: Sequence[str] = ()) -> None:
    """The file appears whole or not at all, and only its owner can read it: it holds every seat's secret."""
    try:
        if target.exists() and not _is_backup(target):
            raise CommandError(f"{target} exists and is not a Darkreach backup. Choose another name.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with folder.maintenance(), tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
            draft = Path(scratch) / "draft.zip"
            with SteadyFile(io.FileIO(draft, "w+")) as file:
                draft.chmod(0o600)
                with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                    _fill(archive, folder, Path(scratch), campaigns)
                file.put_on_disk()
            draft.replace(target)
    except OSError as error:
        raise CommandError(f"Cannot write the backup {target}: {error.strerror}.") from error


def _fill(archive: ZipFile, folder: DataFolder, scratch: Path, campaigns: Sequence[str]) -> None:
    database = databases.in_use()
    # People may add or delete pictures meanwhile. Copying before and after the snapshot gets all that it refers to.
    pictures = _add_pictures(archive, folder, already=set())
    database.dump(scratch / database.file_name)
    pictures |= _add_pictures(archive, folder, already=pictures)
    archive.write(scratch / database.file_name, database.file_name)
    delete_steadily(scratch / database.file_name)
    archive.write(folder.key, folder.key.name)
    manifest = Manifest(
        version=VERSION,
        database=database.name,
        migrations=sorted(schema.applied()),
        pictures=sorted(pictures),
        campaigns=list(campaigns),
    )
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))


def _add_pictures(archive: ZipFile, folder: DataFolder, already: set[str]) -> set[str]:
    added = set()
    for directory, _, files in os.walk(folder.pictures):
        for file in (Path(directory, name) for name in files):
            name = file.relative_to(folder.pictures).as_posix()
            if name not in already:
                with contextlib.suppress(FileNotFoundError):
                    archive.write(file, f"pictures/{name}", ZIP_STORED)
                    added.add(name)
    return added


def _is_backup(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            return MANIFEST in archive.namelist()
    except BadZipFile:
        return file.stat().st_size == 0
