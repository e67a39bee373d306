"""Writing a long log quickly, in short transactions ("turns"), because on SQLite every other table waits for each."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import repeat
from typing import Any

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, models, transaction

from campaigns.core.live.locks import writing_in_turn
from campaigns.core.util.batches import Item, batched
from campaigns.models import Campaign

# Older SQLite takes at most 999 values in a statement.
VALUES_AT_ONCE = 999
# A trade-off: each turn rewrites most of the indexes, so small turns slow an import, and large ones delay other tables.
ROWS_IN_A_TURN = 400
LETTERS_IN_A_TURN = 2_000_000
FILINGS_IN_A_TURN = 25
CACHE_KILOBYTES = 65_536


class Rows:
    """Inserts many rows. Unlike `bulk_create`, it does the slow work of preparing the values outside the write lock."""

    def __init__(self, model: type[models.Model], rows: Iterable[dict[str, Any]], later: str = "") -> None:
        """`later` names a column whose values are not known until `insert`."""
        self._model, self._rows = model, rows
        own = [field for field in model._meta.fields if not (field.primary_key or field.is_relation)]
        self._fields = [field for field in own if field.name != later]

    def insert(self, campaign: Campaign, **more: Iterable[int]) -> None:
        """`more` gives further columns, with a value for each row."""
        columns = [*(str(one.column) for one in self._fields), "campaign_id"]
        table, *names = map(connection.ops.quote_name, (self._model._meta.db_table, *columns, *more))
        start, one_row = f"INSERT INTO {table} ({', '.join(names)}) VALUES ", f"({', '.join(['%s'] * len(names))})"
        whole = (
            ([row[field.name] for field in self._fields], further)
            for row, further in zip(self._rows, zip(repeat(campaign.pk), *more.values()), strict=False)
        )
        for turn in in_turns(whole):
            ready = [(*self._prepared(values), *further) for values, further in turn]
            with writing_in_turn(), connection.cursor() as cursor:
                for rows in batched(ready, VALUES_AT_ONCE // len(names)):
                    cursor.execute(start + ", ".join([one_row] * len(rows)), [value for row in rows for value in row])

    def _prepared(self, values: list[Any]) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        return [field.get_db_prep_save(value, database) for field, value in zip(self._fields, values, strict=True)]


def in_turns(rows: Iterable[Item]) -> Iterator[list[Item]]:
    """Groups rows into turns. Long texts end a turn sooner, as the database's driver keeps several copies of each."""
    turn, letters = list[Item](), 0
    for row in rows:
        turn.append(row)
        letters += len(repr(row))
        if len(turn) == ROWS_IN_A_TURN or letters >= LETTERS_IN_A_TURN:
            yield turn
            turn, letters = [], 0
    if turn:
        yield turn


def refresh_statistics() -> None:
    """Tells PostgreSQL about a new casebook's rows, or it would assume there are none and plan searches badly."""
    if connection.vendor == "postgresql":
        with suppress(DatabaseError), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("ANALYZE (SKIP_LOCKED) campaigns_listing, campaigns_tie")


@contextmanager
def large_cache() -> Iterator[None]:
    """Keys are random, so with its usual 2 MB of cache SQLite would write the same index pages many times."""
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
def without_garbage_collection() -> Iterator[None]:
    """A large file makes millions of objects with no cycles. A collection would halt every thread and free nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
