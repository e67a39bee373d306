"""The exact chances of a test."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache


def _ways_to_pass(misses_by_die: list[int], needed: int) -> int:
    """Counts the throws that pass. Each die shows a ten, a 6 to 9, or one of as many missing faces as it is given."""
    ways = Counter({(0, False): 1})
    for misses in misses_by_die:
        following: Counter[tuple[int, bool]] = Counter()
        for (successes, odd_ten), count in ways.items():
            following[successes, odd_ten] += count * misses
            following[successes + 1, odd_ten] += count * 4
            following[successes + (3 if odd_ten else 1), not odd_ten] += count
        ways = following
    return sum(count for (successes, _), count in ways.items() if successes >= needed)


@lru_cache(maxsize=4096)
def _chances(pool: int, desperation: int, needed: int) -> tuple[Fraction, ...]:
    throws = 10 ** (pool + desperation)
    passes = _ways_to_pass([5] * (pool + desperation), needed)
    wins = _ways_to_pass([5] * pool + [4] * desperation, needed)
    fails = 10**pool * 9**desperation - wins
    return tuple(Fraction(ways, throws) for ways in (throws - passes - fails, fails, passes - wins, wins))


def odds(pool: int, desperation: int, difficulty: int) -> dict[str, Fraction]:
    """The Desperation dice are on top of the pool."""
    return dict(zip(("despair", "fail", "choice", "win"), _chances(pool, desperation, difficulty), strict=True))
