"""A number that stays between two ends: a clock, a tracker or a count."""


def moved(value: int, amount: int, low: int = 0, high: int | None = None) -> int:
    """Adds an amount to a value, and stops at either end."""
    return max(low, value + amount if high is None else min(high, value + amount))
