"""Front matter that players get to read, such as `title`. An aside in it is the GM's, as in any text."""

import re
from typing import Any

from campaigns.core.markdown.asides import CLOSES, OPENS, with_asides_marked, without_asides
from campaigns.core.markdown.lists import as_words
from campaigns.transfer.reading import printable

# An export puts a backslash inside anything that only looks like the start of an aside.
_TO_GUARD = re.compile(r"%(?=\\*%)|<(?=\\*!--)")
_GUARDED = re.compile(r"(%(?=\\+%)|<(?=\\+!--))\\")
_MARKED = re.compile(f"{OPENS}([^{OPENS}{CLOSES}]*){CLOSES}")


def label_in(value: Any) -> str:
    return printable(as_words(_GUARDED.sub(r"\1", without_asides(as_words(value)))))


def asides_in(value: Any) -> str:
    return as_words(" ".join(_MARKED.findall(with_asides_marked(as_words(value)))))


def written_label(words: str) -> str:
    """Escapes the words, so that `label_in` reads them back unchanged."""
    return _TO_GUARD.sub(r"\g<0>\\", words)
