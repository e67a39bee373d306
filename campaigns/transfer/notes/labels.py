"""The keys whose words players get, such as `title`. An aside in one is the GM's, as it is in a text."""

import re
from typing import Any

from campaigns.core.markdown.asides import CLOSES, OPENS, with_asides_marked, without_asides
from campaigns.core.markdown.lists import as_words
from campaigns.transfer.reading import printable

# Words that only look like an aside's marker get a backslash inside it in the file.
_TO_GUARD = re.compile(r"%(?=\\*%)|<(?=\\*!--)")
_GUARDED = re.compile(r"(%(?=\\+%)|<(?=\\+!--))\\")
_MARKED = re.compile(f"{OPENS}([^{OPENS}{CLOSES}]*){CLOSES}")


def label_in(value: Any) -> str:
    return printable(as_words(_GUARDED.sub(r"\1", without_asides(as_words(value)))))


def asides_in(value: Any) -> str:
    return as_words(" ".join(_MARKED.findall(with_asides_marked(as_words(value)))))


def written_label(words: str) -> str:
    """So that `label_in` gives them back."""
    return _TO_GUARD.sub(r"\g<0>\\", words)
