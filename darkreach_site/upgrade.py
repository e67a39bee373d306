"""Bring the database up to this version, with a backup first."""

import sys
from datetime import date

from django.core.management import CommandError, call_command

from campaigns.casebook.filing import file_older_campaigns
from darkreach_site import schema
from darkreach_site.backups.saving import back_up
from darkreach_site.folder import DataFolder


def migrate(folder: DataFolder) -> None:
    with folder.maintenance():
        applied = schema.applied()
        if schema.from_a_newer_version(applied):
            raise CommandError("The database is from a newer Darkreach. Upgrade, or restore a backup of this version.")
        if not schema.pending():
            # An upgrade may have been stopped between its last migration and this step.
            file_older_campaigns()
            return
        if ports := folder.served_ports():
            raise CommandError(f"An older Darkreach still serves this data on port {ports[0]}. Stop it, then retry.")
        if applied:
            # No time of day in the name: an upgrade that fails again and again must not fill the disk.
            target = folder.backups / f"before-upgrade-{date.today()}-from-{len(applied)}.zip"
            back_up(folder, target)
            print(f"Upgrading the database. The old one is kept in {target}", file=sys.stderr)
        call_command("migrate", interactive=False, verbosity=0)
