from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.seating.links import describe_links, find_campaigns


class Command(BaseCommand):
    help = "Prints the links of every campaign, or of those that match. This recovers a lost GM link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", nargs="?", default="", help="a campaign's key, or part of its name")

    def handle(self, *args: Any, **options: Any) -> None:
        campaigns = find_campaigns(options["campaign"])
        if not campaigns and options["campaign"]:
            raise CommandError(f"No campaign matches “{options['campaign']}”.")
        self.stdout.write("\n\n".join(map(describe_links, campaigns)) or "There are no campaigns yet.")
