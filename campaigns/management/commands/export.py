import shutil
from argparse import ArgumentParser
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.transfer.choosing import one_campaign
from campaigns.transfer.exporting import file_name, write_archive
from campaigns.transfer.reading import printable


class Command(BaseCommand):
    help = "Saves a campaign as one zip, which any Darkreach server can import."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "campaign", nargs="?", default="", help="its key, or part of its name, if there are several"
        )
        parser.add_argument("-o", "--output", type=Path, default=Path(), metavar="FILE", help="a file, or a folder")

    def handle(self, *args: Any, **options: Any) -> None:
        campaign, target = one_campaign(options["campaign"], "Give a name or key"), options["output"].expanduser()
        if target.is_dir():
            names = (file_name(campaign.name, f" {number}.zip" if number > 1 else ".zip") for number in count(1))
            target = next(target / name for name in names if not (target / name).exists())
        # An earlier export under this name is not touched until the new one is whole.
        with TemporaryFile() as draft:
            write_archive(campaign.pk, draft)
            draft.seek(0)
            try:
                with target.open("wb") as file:
                    shutil.copyfileobj(draft, file)
            except OSError as error:
                raise CommandError(f"Cannot write {target}: {error.strerror}.") from error
        self.stdout.write(printable(f"Saved {campaign.name} as {target}"))
