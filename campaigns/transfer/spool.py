"""Keeping an import's entries and pictures on the disk, so that memory does not grow with the file."""

import io
import pickle
import time
import weakref
from collections.abc import Iterator, MutableMapping
from typing import TypeVar, cast

from campaigns.core.util.disk import steady_temporary_file

Label = TypeVar("Label")
Value = TypeVar("Value")
WORK_SECONDS, REST_SECONDS = 0.003, 0.0002


class Spool(MutableMapping[Label, Value]):
    """A dict that keeps its values in a temporary file. Each read gives a copy, so store a changed value again."""

    def __init__(self) -> None:
        self._file = steady_temporary_file()
        self._offsets: dict[Label, int] = {}
        self._rested = time.monotonic()
        weakref.finalize(self, self._file.close)

    def _let_other_threads_run(self) -> None:
        """This thread retakes the GIL at once after a short system call, so rolls would starve if it never slept."""
        if time.monotonic() - self._rested > WORK_SECONDS:
            time.sleep(REST_SECONDS)
            self._rested = time.monotonic()

    def __setitem__(self, key: Label, value: Value) -> None:
        self._let_other_threads_run()
        self._offsets[key] = self._file.seek(0, io.SEEK_END)
        self._file.write(pickle.dumps(value))

    def __getitem__(self, key: Label) -> Value:
        self._let_other_threads_run()
        self._file.seek(self._offsets[key])
        return cast(Value, pickle.load(self._file))

    def __delitem__(self, key: Label) -> None:
        del self._offsets[key]

    def __contains__(self, key: object) -> bool:
        return key in self._offsets

    def __iter__(self) -> Iterator[Label]:
        return iter(self._offsets)

    def __len__(self) -> int:
        return len(self._offsets)
