"""Names that tell two of a kind apart."""

import re
from collections.abc import Collection
from itertools import count

from campaigns.rules.documents import NAME_LENGTH


def next_name(name: str, taken: Collection[str]) -> str:
    """“Thug” gives “Thug 2”, and that “Thug 3”. A number that is part of the name stays: “Unit 731 (2)”."""
    found = re.fullmatch(r"(.+) (\d{1,4})", name) or re.fullmatch(r"(.+) \((\d{1,4})\)", name)
    stem = found[1] if found and found[1] in taken and int(found[2]) <= len(taken) else name
    return next(copy for number in count(2) if (copy := numbered(stem, number)) not in taken)


def numbered(name: str, number: int) -> str:
    """The name of one of several copies: “Thug 2”, or “Unit 731 (2)”."""
    stem = name[: NAME_LENGTH - len(" (2000)")]
    return f"{stem} ({number})" if stem[-1].isdigit() else f"{stem} {number}"


def stem_of(name: str) -> str:
    """The name without the number that `numbered` added."""
    return re.sub(r"(?<=.) (\d{1,4}|\(\d{1,4}\))$", "", name)
