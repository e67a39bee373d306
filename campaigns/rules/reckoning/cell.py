"""The two trackers that the whole cell shares."""

from collections.abc import Sequence

TRACKER_MOST = 5
DESPERATION_RISES = ("A serious injury or death in the cell", "The quarry escaped", "Innocents went unprotected")
DESPERATION_FALLS = ("Vital information gained", "Harm to innocents prevented", "The quarry was harmed")


def overreach_cost(desperation_faces: Sequence[int]) -> int:
    """Danger rises by 1 for each Desperation die that shows a 1."""
    return desperation_faces.count(1)
