"""Large files, written and deleted a little at a time.

A commit waits for the disk. When a hundred megabytes are flushed or freed in one go, by us or whenever the system sees
fit, the next roll at any table waits behind them for a tenth of a second or more.
"""

import io
import os
import tempfile
from pathlib import Path
from typing import Any

AT_ONCE = 2**20


class SteadyFile(io.BufferedRandom):
    """A file that syncs to the disk after each megabyte that is written."""

    _unflushed = 0

    def write(self, content: Any, /) -> int:
        view = memoryview(content)
        for start in range(0, len(view), AT_ONCE):
            self._unflushed += super().write(view[start : start + AT_ONCE])
            if self._unflushed >= AT_ONCE:
                self.put_on_disk()
        return len(view)

    def put_on_disk(self) -> None:
        self.flush()
        os.fsync(self.fileno())
        self._unflushed = 0


def steady_temporary_file() -> SteadyFile:
    return SteadyFile(tempfile.TemporaryFile(buffering=0))


def delete_steadily(file: Path) -> None:
    for size in range(file.stat().st_size, 0, -4 * AT_ONCE):
        os.truncate(file, size)
    file.unlink()
