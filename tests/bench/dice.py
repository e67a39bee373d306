"""Chi-square tests of the dice, thrown as the product throws them."""

import math
from collections import Counter
from itertools import cycle, islice, product

from campaigns.rules.darkreach.skill_test import SkillTest
from campaigns.rules.reckoning.skill_test import PoolTest
from rolls.throwing import throw_for
from tests.bench.timing import Row

FACES = range(1, 11)
LEAST_CHANCE = 0.001


def thrown(count):
    """The faces of this many throws, in order, with the two games taking turns."""
    tests = [SkillTest(skill="Body", rating=3, hunter_tier=1, tier=1), PoolTest(traits=(("Wits", 3),), desperation=2)]
    throws = map(throw_for, islice(cycle(tests), count))
    return [face for throw in throws for face in (*throw.faces, *throw.special)]


def chi_square(values, possible):
    """The statistic, and the chance that fair dice give a larger one. `possible` holds an even number of values."""
    counts, expected = Counter(values), len(values) / len(possible)
    statistic = sum((counts[value] - expected) ** 2 / expected for value in possible)
    # The distribution's closed form for odd degrees of freedom.
    chance = math.erfc(math.sqrt(statistic / 2))
    term = math.sqrt(2 * statistic / math.pi) * math.exp(-statistic / 2)
    for odd in range(3, len(possible), 2):
        chance, term = chance + term, term * statistic / odd
    return statistic, chance


def fairness(faces):
    """Pairs do not overlap, so that they are independent."""
    pairs = list(zip(faces[::2], faces[1::2], strict=False))
    return {"faces": chi_square(faces, FACES), "pairs": chi_square(pairs, list(product(FACES, FACES)))}


async def million_throws(scaled):
    count = scaled(1_000_000, 1_000)
    faces = thrown(count)
    for name, (statistic, chance) in fairness(faces).items():
        what = f"The {name} of {count:,} throws ({len(faces):,} dice), both games"
        yield Row(what, f"χ² = {statistic:.1f}, p = {chance:.3f}", f"p above {LEAST_CHANCE}", chance > LEAST_CHANCE)
