from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from campaigns.core.access.hosts import describe_hosts_link
from campaigns.seats.link_list import describe_links, find_campaigns


class Command(BaseCommand):
    help = (
        "Prints every campaign's links and the host's, or those of the campaigns that match. This recovers a GM's link."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", nargs="?", default="", help="a campaign's key, or part of its name")

    def handle(self, *args: Any, **options: Any) -> None:
        campaigns = find_campaigns(options["campaign"])
        if not campaigns and options["campaign"]:
            raise CommandError(f"No campaign matches “{options['campaign']}”.")
        self.stdout.write("\n\n".join(map(describe_links, campaigns)) or "There are no campaigns yet.")
        if not options["campaign"]:
            origin = settings.ADDRESSES.public or settings.ADDRESSES.remembered or settings.ADDRESSES.local
            self.stdout.write(f"\n{describe_hosts_link(origin)}")
