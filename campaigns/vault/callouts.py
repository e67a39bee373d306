"""Taking what players read, and the clues, out of a note. Whatever is in doubt stays the GM's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.writing.asides import open_aside

READ, CLUE, WEAKNESS = "read", "clue", "weakness"
_QUOTED = re.compile(r"\s*> ?(.*)")
_START = re.compile(r"\s*\[!\s{0,9}([^\]|]{1,80}?)\s{0,9}(?:\|[^\]]*)?\][+-]?\s*(.*)")
_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})(.*)")
# Text that only looks like one of ours gets a backslash in the file: any start of a line, or our kinds in a quote.
_LOOKALIKE = r"(?im)^([ \t]*(?=\\*\[!)|[ \t>]*(?=\\*\[!\s*(?:read|clue|weakness)\b))"


class Callout(NamedTuple):
    kind: str
    title: str
    text: str


class Scanner:
    """Follows a text line by line, and knows whether it stands in code or in an aside."""

    def __init__(self) -> None:
        self.fence = self.aside = ""

    @property
    def is_in_the_open(self) -> bool:
        return not (self.fence or self.aside)

    def follow(self, line: str) -> None:
        fence = _FENCE.match(line)
        if self.fence:
            self.fence = "" if fence and fence[1].startswith(self.fence) and not fence[2].strip() else self.fence
        elif fence and not self.aside:
            self.fence = fence[1]
        else:
            self.aside = open_aside(self.aside + " " + line)


def open_lines(text: str) -> Iterator[tuple[int, str]]:
    scanner = Scanner()
    for place, line in enumerate(text.split("\n")):
        if scanner.is_in_the_open:
            yield place, line
        scanner.follow(line)


def take_out(text: str, kinds: tuple[str, ...] = (READ, CLUE, WEAKNESS)) -> tuple[str, list[Callout]]:
    """The text without them, and each. One ends at the first line that has no `>`, or that starts another callout."""
    scanner, kept = Scanner(), list[str]()
    found: list[tuple[str, str, list[str]]] = []
    inner: list[str] | None = None
    for line in text.split("\n"):
        quoted = _QUOTED.match(line)
        if quoted and (start := _START.match(quoted[1])) and (inner is not None or scanner.is_in_the_open):
            inner = [] if start[1].lower() in kinds and scanner.is_in_the_open else None
            found += [(start[1].lower(), start[2].strip(), inner)] if inner is not None else []
            kept += [line] * (inner is None)
        elif quoted and inner is not None:
            inner.append(quoted[1])
        else:
            is_second_gap = inner is not None and not line.strip() and not "".join(kept[-1:]).strip()
            inner = None
            kept += [line] * (not is_second_gap)
        scanner.follow(line)
    return unescaped("\n".join(kept)).strip(), [one for parts in found for one in _with_those_within(*parts, kinds)]


def _with_those_within(kind: str, title: str, lines: list[str], kinds: tuple[str, ...]) -> list[Callout]:
    """A clue may stand inside what players read, and they must not read it there."""
    text, within = take_out("\n".join(lines), (CLUE, WEAKNESS) if READ in kinds else ())
    return [Callout(kind, title, text), *within]


def unescaped(text: str) -> str:
    return re.sub(_LOOKALIKE + r"\\", r"\1", text)


def as_plain_text(text: str) -> str:
    """For a file: with nothing in it that would be taken out, and nothing left open to swallow what follows."""
    scanner = Scanner()
    for line in text.split("\n"):
        scanner.follow(line)
    closing = {"%%": " %%", "<!--": " -->"}.get(scanner.aside) or (scanner.fence and f"\n{scanner.fence}")
    return re.sub(_LOOKALIKE, r"\1\\", text.strip()) + closing


def written(callout: Callout) -> str:
    lines = [f"[!{callout.kind}] {callout.title}".strip(), *as_plain_text(callout.text).split("\n")]
    return "\n".join(f"> {line}" if line else ">" for line in lines)
