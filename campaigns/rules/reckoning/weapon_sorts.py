"""What a weapon is, which gives its kind of damage and its usual pool."""

import re
from functools import lru_cache
from typing import NamedTuple

from campaigns.rules.reckoning.damage import Kind
from campaigns.rules.reckoning.traits import COMMON_ROLLS

HAND_WEAPON_POOL = ("Strength", "Melee")


class Sort(NamedTuple):
    label: str
    kind: Kind
    pool: tuple[str, str]


GUN = Sort("A gun or a bow", "aggravated", COMMON_ROLLS["Shooting"])
BLADE = Sort("A blade, a point or fire", "aggravated", HAND_WEAPON_POOL)
CLAWS = Sort("Claws or teeth", "aggravated", COMMON_ROLLS["Punching"])
BLUNT = Sort("Something blunt", "superficial", HAND_WEAPON_POOL)
FISTS = Sort("Fists or feet", "superficial", COMMON_ROLLS["Punching"])
SORTS = {"gun": GUN, "blade": BLADE, "claws": CLAWS, "blunt": BLUNT, "fists": FISTS}

_WORDS = {
    GUN: r"""\w*gun|pistol|revolver|rifle|carbine|firearm|sidearm|musket|derringer|sawn.off|sawed.off|\w*bow(?<!elbow)
        |flame.?thrower|smg|uzi|glock|magnum|beretta|colt|luger|ar.?15|ak.?47|m.?16|\d+\ ?mm|\d+.gauge""",
    BLADE: r"""\w*knife|knives|\w*blade|\w*sword|dagger|\w*axe|ax|hatchet|machete|cleaver|katana|sabre|saber|rapier
        |scalpel|\w*razor|stiletto|bayonet|shiv|sickle|scythe|shears|scissors|\w*saw|stake|spear|harpoon|pitchfork
        |ice.?pick|cutter|broken\ bottle|spiked?|barbed|nail
        |fire|flame|flaming|burning|blow.?torch|molotov|incendiary""",
    CLAWS: r"claw|talon|fang|bite|teeth|tusk",
    BLUNT: r"""bat|club|baton|cudgel|cosh|truncheon|nightstick|stick|staff|cane|crowbar|\w*hammer|mallet|wrench|spanner
        |pipe|tire\ iron|tyre\ iron|brick|oar|chair|butt|extinguisher|flashlight|(?:heavy|electric)\ torch""",
    FISTS: r"fist|punch|kick|headbutt|knuckle|knuckle.?duster|unarmed",
}
_UNUSUAL_WORDS = r"stun|taser|dart|tranq\w*|paint\w*|airsoft|water|pepper|toy|rubber|replica|blunt|whip"


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})s?\b", re.IGNORECASE | re.VERBOSE)


_PATTERNS = {sort: _any_of(words) for sort, words in _WORDS.items()}
_UNUSUAL = _any_of(_UNUSUAL_WORDS)


def is_unusual(name: str) -> bool:
    """Whether the name has a word that changes what the weapon does, as in “stun gun” or “rubber knife”."""
    return bool(_UNUSUAL.search(name))


@lru_cache(maxsize=1024)
def sort_named(name: str) -> Sort | None:
    """None if the name has no word that we know, or words that disagree, as “Fire extinguisher” has."""
    found = [sort for sort, pattern in _PATTERNS.items() if pattern.search(name)]
    return found[0] if len(found) == 1 and not is_unusual(name) else None
