from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError, call_command

from darkreach_site.management.commands import serve


class Command(serve.Command):
    help = "Django's usual name for `serve`. Django's own development server could not carry the sockets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("addrport", nargs="?", default="", help="a port, or 0.0.0.0:PORT for --lan")
        parser.add_argument("--noreload", action="store_true", help="accepted for habit's sake: it never reloads")

    def handle(self, *args: Any, **options: Any) -> None:
        address, _, port = options["addrport"].rpartition(":")
        if address not in ("", "localhost", "127.0.0.1", "0", "0.0.0.0"):
            raise CommandError(f"Cannot listen on {address}: choose 127.0.0.1, or 0.0.0.0 for the whole network.")
        lan = ["--lan"] if options["lan"] or address in ("0", "0.0.0.0") else []
        call_command("serve", "--port", port or str(options["port"]), *lan, share=options["share"])
