"""Taking what players read, and the clues, out of a note. Whatever is in doubt stays the GM's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.core.markdown.asides import open_aside
from campaigns.transfer.notes.room import require_room

READ, CLUE, WEAKNESS = "read", "clue", "weakness"
QUOTATIONS = ("quote", "cite")
_QUOTED = re.compile(r"\s*> ?(.*)")
_START = re.compile(r"\s*\[!\s{0,9}([^\]|]{1,80}?)\s{0,9}(?:\|[^\]]*)?\][+-]?\s*(.*)")
_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})(.*)")
_SPACE = r"[^\S\n]"
# The signs of the quotes and the lists in which a line stands.
_NESTING = re.compile(rf"(?:{_SPACE}*+(?:>|[-*+]{_SPACE}|\d{{1,9}}[.)]{_SPACE}))*+{_SPACE}*+")
# Text that only looks like a callout gets a backslash in the file: in the GM's text ours, and in the players' any.
_LIKE_OURS = rf"(?im)^((?:{_SPACE}|>)*+)(?=\\*\[!\s{{0,9}}(?:read|clue|weakness)\b)"
_LIKE_ANY = rf"(?m)^({_NESTING.pattern})(?=\\*\[!)"
_CLOSERS = {"%%": "%%", "<!--": "-->"}
# With these words an export closes an aside that was open, so that it hides nothing after its callout.
_LEFT_OPEN = " (left open) "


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
        elif line:
            self.aside = open_aside(f"{self.aside} {line}")


def open_lines(text: str) -> Iterator[str]:
    scanner = Scanner()
    for line in text.split("\n"):
        if scanner.is_in_the_open:
            yield line
        scanner.follow(line)


def take_out(text: str) -> tuple[str, list[Callout]]:
    """The GM's text, and our callouts. One ends at the first line that has no `>`, or that starts another callout."""
    kept, found, clues, follows_one = list[str](), list[Callout](), 0, False
    for part in _lines_and_callouts(text):
        if isinstance(part, str):
            if not follows_one or part.strip() or (kept and kept[-1].strip()):
                kept.append(part)
        else:
            callouts, for_the_gm = _read(part, takes_clues=True)
            found += callouts
            kept += (line for block in for_the_gm for line in ("", *block))
            clues += sum(one.kind != READ for one in callouts)
            require_room(CLUE, clues)
        follows_one = not isinstance(part, str)
    return re.sub(_LIKE_OURS + r"\\", r"\1", "\n".join(kept)).strip(), found


def _lines_and_callouts(text: str) -> Iterator[str | list[str]]:
    """Each line of the GM's, and each of our callouts as its lines, without their `>`."""
    scanner, inner = Scanner(), list[str]()
    for line in text.split("\n"):
        quoted = _QUOTED.match(line)
        start = quoted and _START.match(quoted[1])
        if inner and (start or not quoted):
            yield inner
            inner = []
            if scanner.aside:
                yield scanner.aside
        is_ours = start and start[1].lower() in (READ, CLUE, WEAKNESS) and scanner.is_in_the_open
        if quoted and (inner or is_ours):
            inner.append(quoted[1])
        else:
            yield line
        scanner.follow(line)
    if inner:
        yield inner


def _read(lines: list[str], *, takes_clues: bool) -> tuple[list[Callout], list[list[str]]]:
    """A callout and the clues in it, and the lines of each other callout in it, which stays the GM's."""
    start = _START.match(lines[0])
    assert start
    title, aside = start[2].strip(), open_aside(start[2])
    own, nested = _sorted_out([aside, *lines[1:]] if aside else lines[1:])
    text = re.sub(_LIKE_ANY + r"\\", r"\1", "\n".join(own)).strip()
    for opener, closer in _CLOSERS.items():
        if open_aside(shorter := text.removesuffix(_LEFT_OPEN + closer)) == opener:
            text = shorter
    found, for_the_gm = [Callout(start[1].lower(), closed(title), text)] if title or text else [], []
    for block in nested:
        depth, kind = _opened_by(block[0])
        if takes_clues and kind in (CLUE, WEAKNESS):
            clues, within = _read([_unquoted(line, depth) for line in block], takes_clues=False)
            found += clues
            for_the_gm += within
        else:
            for_the_gm.append(block)
    return found, for_the_gm


def _parts_of(line: str) -> tuple[str, str]:
    """The signs of its quotes and lists, and its words."""
    signs = _NESTING.match(line)
    assert signs
    return signs[0], line[signs.end() :]


def _opened_by(line: str) -> tuple[int, str]:
    """How deep in quotes a line stands, and the kind of callout that it starts."""
    signs, words = _parts_of(line)
    if ">" not in signs or not words.startswith("[!") or words.startswith("[!["):
        return signs.count(">"), ""
    start = _START.match(words)
    return signs.count(">"), start[1].lower() if start else "unreadable"


def _unquoted(line: str, depth: int) -> str:
    signs, words = _parts_of(line)
    return signs.split(">", depth)[-1].removeprefix(" ") + words


def _sorted_out(lines: list[str]) -> tuple[list[str], list[list[str]]]:
    """The lines that stand in no callout but a quotation, and those of each callout.

    As in any Markdown, a line that follows a callout's words with no gap belongs to it, even without a `>`.
    """
    own, nested = list[str](), list[list[str]]()
    aside, open_depth, follows_words = "", 0, False
    for line in lines:
        (depth, kind), has_words = _opened_by(line), bool(_parts_of(line)[1])
        if kind not in ("", *QUOTATIONS) and not aside and not 0 < open_depth < depth:
            nested.append([line])
            open_depth = depth
        elif open_depth and (aside or depth >= open_depth or (has_words and follows_words)):
            nested[-1].append(line)
        else:
            own.append(line)
            open_depth = 0
        aside, follows_words = open_aside(f"{aside} {line}"), has_words
    return own, nested


def without_callouts(text: str) -> tuple[str, str]:
    """For a text that is the players' as a whole: what of it is, and its callouts, which are the GM's."""
    own, nested = _sorted_out(text.split("\n"))
    return "\n".join(own).strip(), "\n\n".join("\n".join(block) for block in nested)


def closed(text: str) -> str:
    """So that more can follow it, and be neither hidden nor shown by an aside that it has left open."""
    return f"{text} {_CLOSERS[aside]}" if (aside := open_aside(text)) else text


def with_line_ends(text: str) -> str:
    """Every reader of Markdown takes a carriage return for the end of a line."""
    return re.sub(r"\r+\n?" if "\r\r\n" in text else r"\r\n?", "\n", text)


def as_plain_text(text: str) -> str:
    """For a file: the GM's text, with nothing in it that would be taken out."""
    return re.sub(_LIKE_OURS, r"\1\\", with_line_ends(text).strip())


def is_left_open(text: str) -> bool:
    """It ends in code or in an aside, which would swallow a callout after it."""
    scanner = Scanner()
    for line in text.split("\n"):
        scanner.follow(line)
    return not scanner.is_in_the_open


def written(callout: Callout) -> str:
    text = with_line_ends(callout.text).strip()
    if aside := open_aside(text):
        text += _LEFT_OPEN + _CLOSERS[aside]
    lines = [
        line if _opened_by(line)[1] in QUOTATIONS else re.sub(_LIKE_ANY, r"\1\\", line) for line in text.split("\n")
    ]
    return "\n".join(f"> {line}" if line else ">" for line in (f"[!{callout.kind}] {callout.title}".strip(), *lines))
