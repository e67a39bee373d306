"""The exact chances of a skill test."""

from fractions import Fraction
from math import comb


def odds(pool: int, test_tier: int, empty_pool_critical: bool = False) -> dict[str, Fraction]:
    """The chance of each outcome. That of `full` does not include `critical`."""

    def read_at_most(face: int) -> Fraction:
        return Fraction(face, 10) ** pool if pool else 1 - Fraction(10 - face, 10) ** 2

    counted = pool or (2 if empty_pool_critical else 0)
    ways = sum(comb(counted, tens) * 9 ** (counted - tens) for tens in range(test_tier + 1, counted + 1))
    critical = Fraction(ways, 10**counted)
    return {
        "failure": read_at_most(5),
        "mixed": read_at_most(8) - read_at_most(5),
        "full": 1 - read_at_most(8) - critical,
        "critical": critical,
    }
