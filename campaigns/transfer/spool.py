"""Keeping an import's entries and pictures on the disk, so that memory does not grow with the file."""

import io
import pickle
import tempfile
import weakref
from collections.abc import Iterator, MutableMapping
from typing import TypeVar, cast

Label = TypeVar("Label")
Value = TypeVar("Value")


class Spool(MutableMapping[Label, Value]):
    """A dict whose values lie in a nameless temporary file. Each read gives a copy, so store a changed one again."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the spool)
        self._offsets: dict[Label, int] = {}
        weakref.finalize(self, self._file.close)

    def __setitem__(self, key: Label, value: Value) -> None:
        self._offsets[key] = self._file.seek(0, io.SEEK_END)
        self._file.write(pickle.dumps(value))

    def __getitem__(self, key: Label) -> Value:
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
