"""Splits a long run of items into batches."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

# Older SQLite takes at most 999 values in a statement, and a query has a few of its own.
ASKED_AT_ONCE = 900


def batched(items: Iterable[Item], size: int = ASKED_AT_ONCE) -> Iterator[list[Item]]:
    """Like `itertools.batched`, which Python has only from 3.12."""
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])
