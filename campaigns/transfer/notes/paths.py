"""Naming the files of an export, so that every operating system accepts them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

from campaigns.transfer.exporting import allowed_name

MOST_NAME_BYTES = 180
_DEVICES = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)


def safe_name(words: str) -> str:
    """Returns a name that Windows accepts and Obsidian can link to. It is never hidden, and never leaves its folder."""
    linkable = re.sub(r"[#^\[\]]", " ", unicodedata.normalize("NFC", words))
    name = allowed_name(linkable, MOST_NAME_BYTES).strip(". ") or "Untitled"
    return f"_{name}" if _DEVICES.fullmatch(name) else name


class Paths:
    """Hands out paths that all differ, even on a file system that ignores case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {path.casefold() for path in taken}
        self._folders: dict[str, str] = {}
        self._numbers: dict[str, Iterator[int]] = {}

    def free(self, folders: list[str], stem: str, ending: str = ".md") -> str:
        folder = ""
        for step in map(safe_name, filter(None, folders)):
            folder = self._folders.setdefault(f"{folder}{step}/".casefold(), f"{folder}{step}/")
        start = f"{folder}{safe_name(stem)}"
        numbers = self._numbers.setdefault(f"{start}{ending}".casefold(), count(1))
        names = (f"{start} ({number}){ending}" if number > 1 else f"{start}{ending}" for number in numbers)
        path = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(path.casefold())
        return path
