"""Rows that many tests start from. Copying them is far quicker than playing them into being each time."""

from django.apps import apps
from django.db import connection

from campaigns.core.state.cache import tables

_made, _read = {}, {}


def made_once(name, make):
    """The first call runs `make`, and keeps its result and the whole database. Later calls bring both back."""
    with connection.cursor() as cursor:
        if name not in _made:
            _made[name] = make(), {table: _rows(cursor, table) for table in _tables()}
        else:
            for table, rows in _made[name][1].items():
                cursor.execute(f"DELETE FROM {table}")
                if rows:
                    cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join('%s' for _ in rows[0])})", rows)
    # An earlier test has cached other tables under the same keys.
    tables.clear()
    return _made[name][0]


def read_once(name, cast, read):
    """What `read` gives, worked out once for all the tests whose table is in the same state."""
    # Each change draws a new random stamp, so two tests share one only if they share every change.
    key = name, cast.campaign.key, cast.campaign.stamp
    if key not in _read:
        _read[key] = read()
    return _read[key]


def _tables():
    return [model._meta.db_table for model in apps.get_models()]


def _rows(cursor, table):
    cursor.execute(f"SELECT * FROM {table}")
    return cursor.fetchall()
