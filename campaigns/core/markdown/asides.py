"""Asides, `%%like this%%` or `<!-- like this -->`, which are the GM's alone.

They are found before any Markdown is read, so that no code block or link can shelter one from the cut.
"""

import re

# Two Unicode noncharacters, which mark where an aside opens and closes in the GM's own view.
OPENS, CLOSES = "\ufdd0", "\ufdd1"

# A marker that stands alone in backticks is only being quoted. An aside that is never closed hides the rest.
_ASIDE = re.compile(r"(?P<quoted>`(?:%%|<!--)`)|%%(?P<one>.*?)(?:%%|\Z)|<!--(?P<other>.*?)(?:-->|\Z)", re.DOTALL)


def without_asides(text: str) -> str:
    return _ASIDE.sub(lambda found: found["quoted"] or "", text)


def with_asides_marked(text: str) -> str:
    return _ASIDE.sub(lambda found: found["quoted"] or f"{OPENS}{found['one'] or found['other'] or ''}{CLOSES}", text)


def open_aside(text: str) -> str:
    """The marker of an aside that the text leaves open, or nothing."""
    for found in _ASIDE.finditer(text):
        if found.end("one") == len(text) or found.end("other") == len(text):
            return "%%" if found["other"] is None else "<!--"
    return ""
