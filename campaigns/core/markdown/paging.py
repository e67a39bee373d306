"""Cutting a long text into parts that each fit a screen, between paragraphs where it can."""

import re
from collections.abc import Iterator

from campaigns.core.markdown.links import LINK_OR_CODE
from campaigns.core.util.giving_way import LONG_TEXT, give_way

# Each line counts as a multiple of this many letters, however short it is.
LINE_LETTERS = 45
_WORD = re.compile(rf"(?:{LINK_OR_CODE.pattern}|\S){{1,{LINE_LETTERS}}}\s*|\s+")
_BLANK_LINES = re.compile(r"\n\s*\n")
_TABLE_HEAD = re.compile(r"[^|\n]*\|.*\n[ |:]*-[ |:-]*\n")


def parts_of(text: str, room: int) -> list[str]:
    """Each part takes at most about `room` letters. No word is lost, and no link is cut."""
    give_way(now=len(text) > LONG_TEXT)
    parts: list[list[str]] = [[]]
    used = 0
    for stretch, head in _stretches(_BLANK_LINES.sub("\n\n", text.strip()), room):
        if used and used + _size(stretch) > room and stretch.strip():
            parts.append([head])
            used = _size(head)
        parts[-1].append(stretch)
        used += _size(stretch)
    return ["".join(part) for part in parts]


def _size(text: str) -> int:
    *lines, rest = text.split("\n")
    return sum(-(-max(1, len(line)) // LINE_LETTERS) * LINE_LETTERS for line in lines) + len(rest)


def _stretches(text: str, room: int) -> Iterator[tuple[str, str]]:
    """Yields each stretch that should stay together, with the table head that a part starting there must repeat."""
    for paragraph in re.split(r"(?<=\n\n)", text):
        if _size(paragraph) <= room:
            yield paragraph, ""
            continue
        head = found[0] if (found := _TABLE_HEAD.match(paragraph)) else ""
        yield head, ""
        for line in paragraph[len(head) :].splitlines(keepends=True):
            if len(line) <= room:
                yield line, head if len(head) < room / 2 else ""
            else:
                yield from ((sentence, "") for sentence in _sentences(line, room))


def _sentences(line: str, room: int) -> Iterator[str]:
    sentence = ""
    for word in _WORD.finditer(line):
        sentence += word[0]
        if word[0].rstrip().endswith((".", "!", "?", "。")) or len(sentence) > room / 2:
            yield sentence
            sentence = ""
    yield sentence
