"""Writing a long log quickly. On SQLite every other table waits while it goes in."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

from campaigns.models import Campaign

# Older SQLite takes at most 999 values in a statement.
VALUES_AT_ONCE = 999
CACHE_KILOBYTES = 65_536


class Rows:
    """Values made ready for the database beforehand. `bulk_create` would do that slow part inside the write lock."""

    def __init__(self, model: type[models.Model], rows: Iterable[dict[str, Any]], later: str = "") -> None:
        """`later` names a column whose values are not known until `insert`."""
        database, self._table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
        own = [field for field in model._meta.fields if not (field.primary_key or field.is_relation)]
        self._fields = [field for field in own if field.name != later]
        self._rows = [[field.get_db_prep_save(row[field.name], database) for field in self._fields] for row in rows]

    def insert(self, campaign: Campaign, **more: list[int]) -> None:
        """`more` gives further columns, with a value for each row."""
        columns = [*(str(field.column) for field in self._fields), "campaign_id", *more]
        table, *names = map(connection.ops.quote_name, (self._table, *columns))
        start, one_row = f"INSERT INTO {table} ({', '.join(names)}) VALUES ", f"({', '.join(['%s'] * len(names))})"
        rows = [(*row, campaign.pk, *rest) for row, *rest in zip(self._rows, *more.values(), strict=True)]
        step = VALUES_AT_ONCE // len(names)
        with connection.cursor() as cursor:
            for batch in (rows[place : place + step] for place in range(0, len(rows), step)):
                cursor.execute(start + ", ".join([one_row] * len(batch)), list(chain.from_iterable(batch)))


@contextmanager
def large_cache() -> Iterator[None]:
    """Keys are random, so with SQLite's usual 2 MB it would write the same index pages again and again."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size")
        [usual] = cursor.fetchone()
        cursor.execute(f"PRAGMA cache_size = -{CACHE_KILOBYTES}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA cache_size = {usual}")


@contextmanager
def without_collections() -> Iterator[None]:
    """A log is millions of objects with no cycle among them. Each search for one would halt every thread in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
