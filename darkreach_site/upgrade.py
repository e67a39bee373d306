"""Bring the database up to this version."""

from django.core.management import call_command

from darkreach_site.folder import DataFolder


def migrate(folder: DataFolder) -> None:
    with folder.maintenance():
        call_command("migrate", interactive=False, verbosity=0)
