"""Unicode work on texts of any length. Python's `normalize` takes quadratic time over one long run of accents."""

import re
import unicodedata
from typing import Literal

# A stretch ends after a space where it can, so that each letter keeps its accents.
_STRETCH = re.compile(r".{1,200}(?:\s|\Z)|.{1,200}", re.DOTALL)


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    if text.isascii():
        return text
    return _STRETCH.sub(lambda stretch: unicodedata.normalize(form, stretch[0]), text)


def shortened(text: str, letters: int) -> str:
    """Django's Truncator is not used: it normalizes the whole text and counts no accents, so its result may not fit."""
    return text if len(text) <= letters else f"{text[: letters - 1].rstrip()}…"
