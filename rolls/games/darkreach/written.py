"""A roll as a GM writes it in a text: `Sense 2`, or `Sense (Track) 2`."""

import re

from campaigns.core.forms.fields import FormValues
from campaigns.core.util.folding import folded
from campaigns.rules.darkreach.sheet import SKILL_OF_KNACK, SKILLS, TIERS

_ROLL = re.compile(r"(?P<skill>[a-z]+) ?(?:\( ?(?P<knack>[a-z-]+) ?\))?(?:[ ,]*(?:tier ?)?(?P<tier>[0-9]))?")
_SKILLS = {name.lower(): name for name in SKILLS}
_KNACKS = {"": ""} | {name.lower(): name for name in SKILL_OF_KNACK}


def read_call(words: str) -> FormValues | None:
    if not (found := _ROLL.fullmatch(folded(words))):
        return None
    skill, knack = _SKILLS.get(found["skill"]), _KNACKS.get(found["knack"] or "")
    tier = found["tier"] and int(found["tier"])
    if not skill or knack is None or tier not in (None, *TIERS):
        return None
    return {"skill": skill, "tier": tier, "foe": "", "knack_ruling": knack, "modifier": 0}
