"""Long work in Python pauses while a request of play is being served.

Only one thread runs Python at a time, and a roll must wait for its turn again after each query. Work that gives up its
turn for mere microseconds, as hashing or unpacking a note does, can keep a roll waiting for tenths of a second.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Event
from time import monotonic, sleep

from campaigns.core.util.batches import Item

# Long enough for the event loop to wake, and take up a request that has come.
PAUSE_SECONDS = 0.0001
LONGEST_WAIT_SECONDS = 0.03

_being_served: set[object] = set()
_is_clear = Event()
_is_clear.set()


@contextmanager
def right_of_way() -> Iterator[None]:
    """Marks a request as being served. Use it only on the server's event loop, as it takes no lock."""
    _being_served.add(request := object())
    _is_clear.clear()
    try:
        yield
    finally:
        _being_served.remove(request)
        if not _being_served:
            _is_clear.set()


def standing_aside(items: Iterable[Item]) -> Iterator[Item]:
    """Pauses between items while requests are served. It works as long as it waited, so it keeps half its speed."""
    works_until = 0.0
    for item in items:
        sleep(PAUSE_SECONDS)
        if not _is_clear.is_set() and (began := monotonic()) > works_until:
            _is_clear.wait(LONGEST_WAIT_SECONDS)
            works_until = 2 * monotonic() - began
        yield item
