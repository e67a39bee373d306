"""Which migrations a database has had, as names like "campaigns.0001_initial"."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def applied() -> set[str]:
    return _names(MigrationRecorder(connection).applied_migrations())


def pending() -> set[str]:
    loader = MigrationLoader(connection)
    return _names(loader.graph.nodes) - _names(loader.applied_migrations)


def from_a_newer_version(migrations: Iterable[str]) -> bool:
    shipped = MigrationLoader(None).disk_migrations
    squashed = [replaced for migration in shipped.values() for replaced in migration.replaces]
    return not _names([*shipped, *squashed]).issuperset(migrations)


def _names(keys: Iterable[tuple[str, str]]) -> set[str]:
    return {f"{app}.{name}" for app, name in keys}
