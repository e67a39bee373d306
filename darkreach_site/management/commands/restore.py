from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from darkreach_site.backups.restoring import restore
from darkreach_site.folder import DataFolder


class Command(BaseCommand):
    help = "Put a backup in place of all present data, which is saved first. Stop the server before."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a zip file from `darkreach backup`")

    def handle(self, *args: Any, **options: Any) -> None:
        kept = restore(DataFolder(settings.DATA_DIR), options["file"].expanduser())
        if kept:
            self.stdout.write(f"Restored {options['file']}. What it replaced is kept in {kept}")
        else:
            self.stdout.write(f"Restored {options['file']}.")
