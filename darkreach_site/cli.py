"""The `darkreach` command: gets the data folder ready, then hands over to Django's management commands."""

import io
import os
import sys
from argparse import ArgumentParser
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands
from django.db import DatabaseError, InterfaceError

from darkreach_site import environment, integrity
from darkreach_site.folder import DataFolder

USAGE = """\
darkreach [--lan] [--port N]   serve the table; the same as `darkreach serve`
darkreach --public-url URL     serve it behind your tunnel or proxy too
darkreach demo                 make a demo of each game, and print its links
darkreach links [NAME]         print a campaign's links, the GM's included
darkreach export [NAME]        write a campaign to a file
darkreach import FILE          read a campaign or a hunter from a file
darkreach backup [FILE]        back up the whole data folder
darkreach restore FILE         put a backup back

`darkreach help COMMAND` shows its options. Django's own commands work too: `darkreach help --commands`."""

NEED_NO_DATA = {"help", "version", "--version", "check", "diffsettings", "findstatic", "startapp", "test"}
# These look after the database themselves, or must see it as it is.
NEED_ONLY_THE_FOLDER = {
    *("serve", "runserver", "backup", "restore", "collectstatic"),
    *("migrate", "makemigrations", "showmigrations", "sqlmigrate", "squashmigrations", "dbshell"),
}
TAKE_ANY_DATABASE = {"restore", "dbshell", "collectstatic"}


def main() -> None:
    """With no command, as in `darkreach` or `darkreach --lan`, serve."""
    words = sys.argv[1:]
    if words == ["--version"]:
        print(f"Darkreach {version('darkreach')}")
        return
    if words in (["help"], ["-h"], ["--help"]):
        print(USAGE)
        return
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words = ["serve", *words]
    run(["darkreach", *words])


def run(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "darkreach_site.settings")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # names and QR codes, whatever the locale
    try:
        _adopt_public_url(argv[1:])
        _prepare(argv[1:])
        execute_from_command_line(argv)
    except (ImproperlyConfigured, CommandError, DatabaseError, InterfaceError, OSError) as error:
        if "--traceback" in argv:
            raise
        sys.exit(_one_line(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _adopt_public_url(words: list[str]) -> None:
    """The settings follow from it, and they are read before `serve` sees its options."""
    if words[:1] == ["serve"]:
        parser = ArgumentParser(prog="darkreach serve", add_help=False)
        parser.add_argument("--public-url")
        if address := parser.parse_known_args(words[1:])[0].public_url:
            os.environ["DARKREACH_PUBLIC_URL"] = address
            environment.public_url(called="--public-url")


def _prepare(words: list[str]) -> None:
    needs_data = bool(words) and words[0] not in NEED_NO_DATA and not {"-h", "--help"} & set(words)
    folder = DataFolder(environment.data_dir())
    had_key = needs_data and folder.stored_key()
    if needs_data:
        folder.create()  # before the settings, which read the key
    django.setup()
    if not needs_data or words[0] not in get_commands():
        return
    from darkreach_site.upgrade import migrate

    if words[0] not in TAKE_ANY_DATABASE:
        integrity.require_sound_database(folder, thorough=words[0] in ("serve", "backup"))
        if warning := integrity.lost_database(folder) or (not had_key and integrity.lost_key(folder)):
            print(warning, file=sys.stderr)
    if words[0] not in NEED_ONLY_THE_FOLDER:
        migrate(folder)


def _one_line(error: Exception) -> str:
    cause = str(error).strip().partition("\n")[0]
    if not isinstance(error, DatabaseError | InterfaceError):
        return cause
    if environment.text("DATABASE_URL"):
        return f"Cannot use the database in DATABASE_URL: {cause}"
    folder = DataFolder(environment.data_dir())
    return f"Cannot use the database {folder.database}: {cause}. It may be damaged. {integrity.way_out(folder)}"
