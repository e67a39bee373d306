"""Reading a long JSON list one item at a time, with the same checks and messages as for a file that is read whole."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from campaigns.core.util import limits
from campaigns.transfer.reading import JSON, BadFile, check_values, count_values, naming_bad_json, require

CHUNK = 2**18
_CONTENT = re.compile(r"[^ \t\r\n]")


def items_of(source: IO[str], name: str) -> Iterator[Any]:
    window = _Window(source, name)
    with naming_bad_json(name, window.place_of):
        require(window.peek(), f"{name} is empty.")
        require(window.takes("["), f"{name} must be a list of entries.")
        number = 0
        while not window.takes("]"):
            if number and not window.takes(","):
                raise window.fault("Expecting ',' delimiter")
            item = window.value()
            check_values({str(number): item}, name)
            yield item
            number += 1
        if window.peek():
            raise window.fault("Extra data")


class _Window:
    """The part of a long text that is in memory, and the position in it."""

    def __init__(self, source: IO[str], name: str) -> None:
        self._source, self._name = source, name
        self._text, self._at = "", 0
        self._lines_passed = self._columns_passed = 0

    def peek(self) -> str:
        """Skips white space and returns the next character, or an empty string at the end."""
        while not (found := _CONTENT.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_on():
                return ""
        self._at = found.start()
        return found[0]

    def takes(self, letter: str) -> bool:
        is_next = self.peek() == letter
        if is_next:
            self._at += 1
        return is_next

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, self._at = JSON.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                may_be_cut = error.pos > len(self._text) - len("\\ud83d\\ude00") or "Unterminated" in error.msg
                if not (may_be_cut and self._read_on()):
                    raise
            else:
                return value

    def fault(self, message: str) -> json.JSONDecodeError:
        return json.JSONDecodeError(message, self._text, self._at)

    def place_of(self, error: json.JSONDecodeError) -> tuple[int, int]:
        column = self._columns_passed + error.colno if error.lineno == 1 else error.colno
        return self._lines_passed + error.lineno, column

    def _read_on(self) -> bool:
        """Reads more text, if there is any. The window doubles, so that a large item is parsed only a few times."""
        held = self._text[self._at :]
        if not (more := self._source.read(max(CHUNK, len(held)))):
            return False
        if len(held) > limits.JSON_BYTES or count_values(held.encode(errors="replace")) > limits.JSON_VALUES:
            raise BadFile(f"One entry of {self._name} is larger than a whole campaign may be.")
        self._lines_passed, column = self.place_of(self.fault(""))
        self._lines_passed, self._columns_passed = self._lines_passed - 1, column - 1
        self._text, self._at = held + more, 0
        return True
