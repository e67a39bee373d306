"""Bring the database up to this version, with a backup first."""

import sys
from datetime import date
from pathlib import Path

from django.core.management import CommandError, call_command

from campaigns.core.index.filing import file_older_campaigns
from darkreach_site import schema
from darkreach_site.backups.saving import back_up
from darkreach_site.folder import DataFolder, text_in, write_privately


def migrate(folder: DataFolder) -> None:
    with folder.maintenance():
        applied = schema.applied()
        if schema.from_a_newer_version(applied):
            raise CommandError("The database is from a newer Darkreach. Upgrade, or restore a backup of this version.")
        if not schema.pending():
            # An upgrade may have been stopped between its last migration and this step.
            file_older_campaigns()
            folder.upgrading.unlink(missing_ok=True)
            return
        if ports := folder.served_ports():
            raise CommandError(f"An older Darkreach still serves this data on port {ports[0]}. Stop it, then retry.")
        if applied:
            print(f"Upgrading the database. The old one is kept in {_old_database(folder, applied)}", file=sys.stderr)
        call_command("migrate", interactive=False, verbosity=0)
        folder.upgrading.unlink(missing_ok=True)


def _old_database(folder: DataFolder, applied: set[str]) -> Path:
    """Back up the database, and return the backup's path.

    If a killed upgrade has left the database half migrated, no release can open it. The earlier backup is used then.
    """
    ending = f"-from-{len(applied)}.zip"
    begun = folder.backups / text_in(folder.upgrading)
    if begun.is_file() and not begun.name.endswith(ending):
        return begun
    # No time of day in the name: an upgrade that fails again and again must not fill the disk.
    target = folder.backups / f"before-upgrade-{date.today()}{ending}"
    back_up(folder, target)
    write_privately(folder.upgrading, target.name)
    return target
