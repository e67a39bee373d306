"""Names that tell two of a kind apart."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import count

from campaigns.rules.documents import NAME_LENGTH


def short_names(names: Sequence[str]) -> list[str]:
    """The first word of each name that no other name has, passing over “The”, “Dr.” and initials. Else the whole."""
    uses = Counter(word for name in names for word in set(name.casefold().split()))

    def tells_apart(word: str) -> bool:
        return uses[word] == 1 and word != "the" and word[0].isalpha() and not word.endswith(".")

    return [next((word for word in name.split() if tells_apart(word.casefold())), name) for name in names]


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
