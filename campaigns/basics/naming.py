"""Names that tell two of a kind apart."""

import re
from collections.abc import Collection
from itertools import count

from campaigns.rules.documents import NAME_LENGTH


def next_name(name: str, taken: Collection[str]) -> str:
    """“Thug” gives “Thug 2”, and that “Thug 3”. A number that is part of the name stays: “Unit 731 (2)”."""
    numbered = re.fullmatch(r"(.+) (\d{1,4})", name) or re.fullmatch(r"(.+) \((\d{1,4})\)", name)
    is_copy = numbered and numbered[1] in taken and int(numbered[2]) <= len(taken)
    stem = (numbered[1] if numbered and is_copy else name)[: NAME_LENGTH - len(" (2000)")]
    pattern = "{} ({})" if stem[-1].isdigit() else "{} {}"
    return next(copy for number in count(2) if (copy := pattern.format(stem, number)) not in taken)
