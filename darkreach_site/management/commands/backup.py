from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from campaigns.models import Campaign
from darkreach_site import schema, upgrade
from darkreach_site.backups.saving import back_up, dated_name
from darkreach_site.folder import DataFolder


class Command(BaseCommand):
    help = "Save the database, the pictures and the secret key as one zip file. People may go on playing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", help="a file or a folder; default: backups/ in the data folder")

    def handle(self, *args: Any, **options: Any) -> None:
        folder = DataFolder(settings.DATA_DIR)
        if not schema.applied():  # only a new database is migrated; an older one is saved as it is
            upgrade.migrate(folder)
        target = Path(options["file"] or folder.backups).expanduser()
        if not options["file"] or options["file"].endswith("/") or target.is_dir():
            target /= dated_name("darkreach")
        back_up(folder, target)
        if not Campaign.objects.exists():  # a nightly job may be backing up the wrong folder
            self.stderr.write(f"There is no campaign in {folder.path}, so this backup is empty.")
        self.stdout.write(f"Backed up to {target}")
