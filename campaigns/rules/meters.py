"""A number that stays between two ends: a clock, a tracker or a count."""


def moved(value: int, amount: int, low: int = 0, high: int | None = None) -> int:
    """What goes past an end is dropped."""
    return max(low, value + amount if high is None else min(high, value + amount))
