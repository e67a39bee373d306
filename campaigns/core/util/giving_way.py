"""Lets slow code, wherever it is, tell the running change to let go of the write lock."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Reading or drawing a text of more letters than this may take longer than other tables should wait.
LONG_TEXT = 10_000

_listener: ContextVar[Callable[[bool], None]] = ContextVar("listener", default=lambda _: None)


def give_way(*, now: bool = False) -> None:
    """Call between the steps of a long job or, with `now`, before one slow step."""
    _listener.get()(now)


@contextmanager
def giving_way(listener: Callable[[bool], None]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
