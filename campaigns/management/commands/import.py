import io
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.actions.roster import add_hunter
from campaigns.basics import limits
from campaigns.basics.keys import new_key
from campaigns.basics.refusals import Refusal
from campaigns.live.transaction import changing
from campaigns.models import Seat
from campaigns.seating.links import describe_links
from campaigns.state.table import table_of
from campaigns.transfer.arrivals import FOREIGN_FORMATS, Arrival
from campaigns.transfer.choosing import one_campaign
from campaigns.transfer.hunters import portrait_stored, read_hunter, require_fit
from campaigns.transfer.importing import read_archive, store_campaign
from campaigns.transfer.preview import campaign_as_text, hunter_as_text
from campaigns.transfer.reading import ZIP_START, printable, quoted

ASKED = list(dict.fromkeys(field for foreign in FOREIGN_FORMATS for field in foreign.asks))


class Command(BaseCommand):
    help = "Imports a campaign's zip as a new campaign, or a hunter's JSON (Darkreach's or Foundry VTT's) into one."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="check the file and print what it holds")
        parser.add_argument("--campaign", default="", help="where a hunter goes: a key, or part of a name")
        for field in ASKED:
            parser.add_argument(f"--{field}", default="", help=f"a hunter's {field.capitalize()}, if the preview asks")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with _opened(options["file"]) as file:
                is_zip = file.read(len(ZIP_START)) == ZIP_START or options["file"].suffix.lower() == ".zip"
                file.seek(0)
                (self._campaign if is_zip else self._hunter)(file, options)
        except Refusal as refusal:
            raise CommandError(printable(str(refusal))) from refusal

    def _campaign(self, file: IO[bytes], options: dict[str, Any]) -> None:
        if given := next((name for name in ("campaign", *ASKED) if options[name]), None):
            raise CommandError(f"--{given} is for a hunter’s file. A zip always becomes a new campaign.")
        contents = read_archive(file)
        if options["dry_run"]:
            self.stdout.write(campaign_as_text(contents))
        else:
            self.stdout.write(describe_links(store_campaign(contents).campaign))

    def _hunter(self, file: IO[bytes], options: dict[str, Any]) -> None:
        arrival = read_hunter(file)
        arrival = arrival.answered({name: _choice(arrival, name, options[name]) for name in ASKED if options[name]})
        if options["campaign"] or not options["dry_run"]:
            table = table_of(one_campaign(options["campaign"], "Name one with --campaign", arrival.game_key))
            require_fit(table, arrival)
        if options["dry_run"]:
            self.stdout.write(hunter_as_text(arrival))
            return
        if asked := [f"{one.words} Give --{one.field}: {', '.join(one.choices)}." for one in arrival.open_questions]:
            raise Refusal(" ".join(asked))
        hunter = arrival.hunter(new_key())
        with portrait_stored(table, arrival, hunter.key), changing(table, Seat.Role.GM) as change:
            add_hunter(change, hunter)
        self.stdout.write(hunter_as_text(arrival) + "\n\n")
        self.stdout.write(printable(f"{hunter.name} is now in {table.name}, free for a player to take."))


def _opened(path: Path) -> IO[bytes]:
    try:
        file = path.expanduser().open("rb")
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error
    if file.seekable():
        return file
    with file:
        return io.BytesIO(file.read(limits.ARCHIVE_BYTES + 1))


def _choice(arrival: Arrival, field: str, typed: str) -> str:
    question = next((one for one in arrival.questions if one.field == field), None)
    if not question:
        raise Refusal(f"--{field} does not apply to a hunter from {arrival.source}.")
    if choice := next((one for one in question.choices if one.casefold() == typed.strip().casefold()), None):
        return choice
    raise Refusal(f"There is no {question.label} called {quoted(typed)}. Give one of: {', '.join(question.choices)}.")
