"""The busiest statements, written out because the ORM takes longer to build them than to run them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model
from django.utils import timezone

from campaigns.core.util.keys import new_key
from campaigns.models.campaign import Campaign
from campaigns.models.seat import Seat

_CAMPAIGN_COLUMNS = ("id", "key", "name", "game", "revision")
_SEAT_COLUMNS = ("id", "campaign_id", "key", "role", "secret")
_SEAT = f"""
    SELECT {", ".join(f"s.{name}" for name in _SEAT_COLUMNS)}, {", ".join(f"c.{name}" for name in _CAMPAIGN_COLUMNS)}
    FROM campaigns_seat s JOIN campaigns_campaign c ON c.id = s.campaign_id WHERE s.key = %s
"""


def seat_with_campaign(seat_key: str) -> Seat | None:
    """The campaign's other fields load when they are read."""
    with connection.cursor() as cursor:
        cursor.execute(_SEAT, [seat_key])
        row = cursor.fetchone()
    if not row:
        return None
    seat = Seat.from_db(connection.alias, _SEAT_COLUMNS, row[: len(_SEAT_COLUMNS)])
    seat.campaign = Campaign.from_db(connection.alias, _CAMPAIGN_COLUMNS, row[len(_SEAT_COLUMNS) :])
    return seat


def session_data(session_key: str) -> str | None:
    statement = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
    with connection.cursor() as cursor:
        cursor.execute(statement, [session_key, connection.ops.adapt_datetimefield_value(timezone.now())])
        return next((data for (data,) in cursor.fetchall()), None)


def receipts_for(campaign_id: int, request_key: str) -> list[str]:
    """The contents of each submit that was acted on under this key, oldest first."""
    statement = "SELECT contents FROM campaigns_receipt WHERE campaign_id = %s AND request_key = %s ORDER BY id"
    with connection.cursor() as cursor:
        cursor.execute(statement, [campaign_id, request_key])
        return [contents for (contents,) in cursor.fetchall()]


def insert_receipt(campaign_id: int, request_key: str, contents: str) -> None:
    """Inserts nothing if the submit has just deleted the campaign."""
    statement = """
        INSERT INTO campaigns_receipt (campaign_id, request_key, contents)
        SELECT id, %s, %s FROM campaigns_campaign WHERE id = %s
    """
    with connection.cursor() as cursor:
        cursor.execute(statement, [request_key, contents, campaign_id])


def revision_of(campaign_id: int) -> int | None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT revision FROM campaigns_campaign WHERE id = %s", [campaign_id])
        return next((revision for (revision,) in cursor.fetchall()), None)


def raise_revision(campaign_id: int, from_revision: int, stamp: str = "") -> bool:
    """Locks the campaign and raises its revision, if that is still `from_revision`."""
    # Without a stamp, every open page becomes out of date.
    changes = "revision = revision + 1, stamp = %s" + ("" if stamp else ", older_stamps = NULL")
    with connection.cursor() as cursor:
        statement = f"UPDATE campaigns_campaign SET {changes} WHERE id = %s AND revision = %s"
        cursor.execute(statement, [stamp or new_key(), campaign_id, from_revision])
        return bool(cursor.rowcount)


@cache
def _insertion(model: type[Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})", fields


def insert(row: Model) -> None:
    """Like `save` on a new row, with no signals."""
    database = connections[DEFAULT_DB_ALIAS]
    statement, fields = _insertion(type(row))
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    returns_id = database.features.can_return_columns_from_insert
    with database.cursor() as cursor:
        cursor.execute(f"{statement} RETURNING id" if returns_id else statement, values)
        row.pk = cursor.fetchone()[0] if returns_id else cursor.lastrowid
    row._state.adding, row._state.db = False, database.alias


class ReadyRows:
    """Rows whose values are converted for the database in advance, so that little is left to do under the write lock.

    Every row has the same fields. The ids are passed to `insert` and `update`, since they may not be known any sooner.
    """

    def __init__(self, model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
        database = connections[DEFAULT_DB_ALIAS]
        fields: list[Any] = [model._meta.get_field(name) for name in (rows[0] if rows else ())]
        self._table, self._id = model._meta.db_table, model._meta.pk.column
        self._columns = [database.ops.quote_name(field.column) for field in fields]
        self._rows = [[field.get_db_prep_save(row[field.name], database) for field in fields] for row in rows]

    def insert(self, **ids: Iterable[int | None]) -> None:
        """Each of `ids` is a further column, with a value for each row."""
        columns = [*self._columns, *ids]
        places = ", ".join(["%s"] * len(columns))
        self._run(f"INSERT INTO {self._table} ({', '.join(columns)}) VALUES ({places})", *ids.values())

    def update(self, row_ids: Iterable[int]) -> None:
        changes = ", ".join(f"{column} = %s" for column in self._columns)
        self._run(f"UPDATE {self._table} SET {changes} WHERE {self._id} = %s", row_ids)

    def _run(self, statement: str, *ids: Iterable[int | None]) -> None:
        if self._rows:
            with connection.cursor() as cursor:
                cursor.executemany(statement, [(*row, *more) for row, *more in zip(self._rows, *ids, strict=False)])
