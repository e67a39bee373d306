import contextlib
import io
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from darkreach_site import assets, upgrade
from darkreach_site.backups import daily
from darkreach_site.folder import DEFAULT_PORT, DataFolder
from darkreach_site.serving import addresses


def port_number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError(f"a port is a number up to 65535, not {text!r}")
    return int(text)


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the table. This is what `darkreach` alone does."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=port_number, default=DEFAULT_PORT, help="default: %(default)s")
        parser.add_argument("--lan", action="store_true", help="let phones on the same network in too")
        # darkreach_site/cli.py has acted on it by now.
        parser.add_argument(
            "--public-url", metavar="URL", help="the address of your tunnel or proxy, as players type it"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        folder = DataFolder(settings.DATA_DIR)
        interface = "0.0.0.0" if options["lan"] else "127.0.0.1"
        port = addresses.usable_port(interface, options["port"])
        settings.LOCAL_ORIGIN = f"http://localhost:{port}"
        if options["lan"]:
            found = addresses.lan_addresses()
            settings.LAN_ORIGINS = [f"http://{address}:{port}" for address in found]
            settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *found, *addresses.machine_names()]
        if settings.REDIS_URL:
            require_redis()

        serving = folder.serving(port)
        with folder.maintenance():
            others = folder.served_ports()
            if port in others or (others and not settings.REDIS_URL):
                raise CommandError(
                    f"Darkreach already serves {folder.path} on port {others[0]}. "
                    "Several processes need a port each and REDIS_URL, or their players would not see each other."
                )
            upgrade.migrate(folder)
            assets.collect(folder)
            folder.remember_port(port)
            serving.acquire()
        with contextlib.suppress(DatabaseError):  # tidying must not stop a start on a full disk
            call_command("clearsessions")
        connection.close()

        from darkreach_site.serving.server import serve  # importing Daphne installs its event loop

        daily.start(folder)
        serve(interface, port, on_listening=lambda: self.announce(lan=options["lan"]))

    def announce(self, *, lan: bool) -> None:
        say = self.stdout.write
        say(f"Darkreach is ready at {settings.LOCAL_ORIGIN}/")
        if settings.PUBLIC_URL:
            say(f"Remote players use {settings.PUBLIC_URL}/")
        if settings.LAN_ORIGINS:
            best, *others = (f"{origin}/" for origin in settings.LAN_ORIGINS)
            say(f"Phones on this network use {best}" + (f" (or try {', '.join(others)})" if others else ""))
            code = io.StringIO()
            segno.make_qr(best).terminal(out=code, compact=True)
            say(code.getvalue())
        elif lan:
            say("This computer is on no network, so phones cannot reach it. Join the Wi-Fi and start again.")
        elif not settings.PUBLIC_URL:
            say("Only this computer can reach it. For phones on the same network, start with --lan.")
        say(f"Data is kept in {settings.DATA_DIR}. Ctrl-C stops the server.")
        self.stdout.flush()


def require_redis() -> None:
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5, socket_timeout=5) as client:
            client.ping()
    except (redis.RedisError, ValueError, TypeError) as error:
        raise CommandError(f"Cannot use the Redis server in REDIS_URL: {error}") from error
