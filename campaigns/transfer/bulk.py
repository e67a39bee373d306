"""Writing a long log quickly. On SQLite every other table waits while it goes in."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice, repeat
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

from campaigns.models import Campaign
from campaigns.transfer.spool import Spool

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
        prepared = ([field.get_db_prep_save(row[field.name], database) for field in self._fields] for row in rows)
        step = VALUES_AT_ONCE // len(model._meta.fields)
        self._batches: Spool[int, list[list[Any]]] = Spool()
        self._batches.update(enumerate(iter(lambda: list(islice(prepared, step)), [])))

    def insert(self, campaign: Campaign, **more: Iterable[int]) -> None:
        """`more` gives further columns, with a value for each row."""
        columns = [*(str(field.column) for field in self._fields), "campaign_id", *more]
        table, *names = map(connection.ops.quote_name, (self._table, *columns))
        start, one_row = f"INSERT INTO {table} ({', '.join(names)}) VALUES ", f"({', '.join(['%s'] * len(names))})"
        further = zip(repeat(campaign.pk), *more.values())
        with connection.cursor() as cursor:
            for batch in self._batches.values():
                values = [value for row in batch for value in (*row, *next(further))]
                cursor.execute(start + ", ".join([one_row] * len(batch)), values)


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
    """A large file is millions of objects with no cycle. Each search for one would halt every thread in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
