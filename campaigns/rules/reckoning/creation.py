"""The usual spreads of a new hunter. They guide, and never block."""

from collections import Counter
from collections.abc import Iterable, Mapping

ATTRIBUTE_SPREAD = {4: 1, 3: 3, 2: 4, 1: 1}
SKILL_SPREADS = {
    "broad": {3: 1, 2: 8, 1: 10},
    "balanced": {3: 3, 2: 5, 1: 7},
    "focused": {4: 1, 3: 3, 2: 3, 1: 3},
}


def shortfall(ratings: Iterable[int], spread: Mapping[int, int]) -> dict[int, int]:
    """For each rating that is off the spread, how many more traits it wants (or, if negative, fewer)."""
    held = Counter(rating for rating in ratings if rating)
    wanted = {rating: spread.get(rating, 0) - held[rating] for rating in range(5, 0, -1)}
    return {rating: count for rating, count in wanted.items() if count}


def nearest_skill_spread(ratings: Iterable[int]) -> str:
    held = list(ratings)
    return min(SKILL_SPREADS, key=lambda name: sum(map(abs, shortfall(held, SKILL_SPREADS[name]).values())))
