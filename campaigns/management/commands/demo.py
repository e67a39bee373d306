import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from campaigns.core.game_api.game import GAMES
from campaigns.seats.link_list import describe_links, seat_paths
from campaigns.setup.founding import found_demo

MOST_SETS = 10_000


class Command(BaseCommand):
    help = "Makes a demo campaign of each game, and prints its links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one line of paths for each set of demos")
        parser.add_argument("--count", type=int, default=1, help="how many sets to make")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 1 <= options["count"] <= MOST_SETS:
            raise CommandError(f"--count must be from 1 to {MOST_SETS:,}.")
        for _ in range(options["count"]):
            with transaction.atomic():
                campaigns = {key: found_demo(game, seated=True).campaign for key, game in GAMES.items()}
            if options["json"]:
                self.stdout.write(json.dumps({key: seat_paths(campaign) for key, campaign in campaigns.items()}))
            else:
                self.stdout.write("\n\n".join(describe_links(campaign) for campaign in campaigns.values()))
