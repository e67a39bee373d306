"""A roll as a GM writes it in a text: `Wits + Investigation 3`, or `Noticing clues`."""

import re

from campaigns.core.forms.fields import FormValues
from campaigns.core.util import limits
from campaigns.core.util.folding import folded
from campaigns.rules.reckoning.traits import ATTRIBUTES, COMMON_ROLLS, SKILLS

_ROLL = re.compile(r"(?P<pool>[a-z +]+?)(?:[ ,(]*(?:(?:difficulty|diff|vs)\.? ?)?(?P<difficulty>[0-9]{1,2})\)?)?")
_NAMES = {name.lower(): name for name in (*ATTRIBUTES, *SKILLS, *COMMON_ROLLS)}


def read_call(words: str) -> FormValues | None:
    found = _ROLL.fullmatch(folded(words))
    if not found or not 1 <= int(found["difficulty"] or 1) <= limits.DIFFICULTY:
        return None
    values = {"pool": "", "first": "", "second": "", "modifier": 0, "difficulty": found["difficulty"] or ""}
    names = [_NAMES.get(name.strip(), "") for name in found["pool"].split("+")]
    match sorted(names, key=lambda name: name not in ATTRIBUTES):
        case [common] if common in COMMON_ROLLS:
            return values | {"pool": common}
        case [first, second] if first in ATTRIBUTES and second in (*ATTRIBUTES, *SKILLS):
            return values | {"first": first, "second": second}
    return None
