"""The two locks of a change.

A campaign's **turn** is held from the first check of a change until its news is sent, and keeps that campaign's changes
in order. Only its own table ever waits for it.

The **write lock** is the database's. PostgreSQL locks one campaign's row, which troubles nobody else. SQLite has a
single lock for the whole file (https://sqlite.org/lang_transaction.html), so there every table waits while one holds
it. `LateLock` keeps that time short.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from threading import Lock, RLock
from time import monotonic
from typing import Any
from weakref import WeakValueDictionary

from django.db import connection, transaction

from campaigns.models import Campaign

# A change that has held the write lock this long lets go of it before it draws any more.
LONG_HOLD_SECONDS = 0.02

_turns: WeakValueDictionary[int, RLock] = WeakValueDictionary()
_making_a_turn = Lock()
# Threads queue here, because one that finds SQLite busy sleeps for longer and longer before each new try.
_sqlite_writer = RLock()


def turn_of(campaign_id: int) -> RLock:
    with _making_a_turn:
        return _turns.setdefault(campaign_id, RLock())


def has_one_write_lock() -> bool:
    return connection.vendor == "sqlite"


@contextmanager
def writing_in_turn() -> Iterator[None]:
    """A short transaction that changes no table."""
    with _sqlite_writer if has_one_write_lock() else nullcontext(), transaction.atomic():
        yield


@contextmanager
def holding_still(campaign_id: int) -> Iterator[None]:
    """Keeps this campaign from changing during the block, without making any other campaign wait."""
    with turn_of(campaign_id), nullcontext() if has_one_write_lock() else transaction.atomic():
        if not has_one_write_lock():
            Campaign.objects.select_for_update().filter(pk=campaign_id).first()
        yield


class LateLock:
    """A transaction on SQLite that takes the write lock at its first write, and can let go of it before its end.

    So no other table waits while a change reads and works things out. Within this process, the campaign's turn keeps
    what it read true. `on_taking` must check that no other process has changed it.
    """

    def __init__(self) -> None:
        self.on_taking: Callable[[], None] = lambda: None
        self.has_committed = False
        self._taken_at: float | None = None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        sqlite: Any = connection
        sqlite.ensure_connection()
        usual_mode, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic(), connection.execute_wrapper(self._before_statement):
                sqlite.transaction_mode = usual_mode
                yield
        finally:
            sqlite.transaction_mode = usual_mode
            self._release()

    @property
    def is_held_long(self) -> bool:
        return self._taken_at is not None and monotonic() - self._taken_at > LONG_HOLD_SECONDS

    def take(self) -> None:
        if self._taken_at is None:
            _sqlite_writer.acquire()
            self._taken_at = monotonic()
            self._begin_anew("IMMEDIATE")
            self.on_taking()

    def commit_early(self) -> None:
        """Commits what has been written. Only reads may follow."""
        self._begin_anew("DEFERRED")
        self.has_committed = True
        self._release()

    def _before_statement(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not sql.lstrip().startswith("SELECT"):
            self.take()
        return execute(sql, *rest)

    def _begin_anew(self, mode: str) -> None:
        """Starts a new transaction, as SQLite lets none start to write if another has written since its first read."""
        with connection.wrap_database_errors:
            connection.connection.execute("COMMIT")
            connection.connection.execute(f"BEGIN {mode}")

    def _release(self) -> None:
        if self._taken_at is not None:
            self._taken_at = None
            _sqlite_writer.release()
