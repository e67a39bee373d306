"""What a live page draws of a crowded stage."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from campaigns.state.pieces import Stage
from campaigns.state.table import AnyStaged

MOST_OF_A_KIND = 12


class Spotlit(NamedTuple, Generic[AnyStaged]):
    shown: list[AnyStaged]
    more: int


def spotlit(pieces: Sequence[AnyStaged], stage: Stage) -> Spotlit[AnyStaged]:
    """The quarry, what is pinned, and then the newest. They keep their order, so that no row jumps."""
    kept = (stage.quarry, *stage.pinned)
    ranked = sorted(range(len(pieces)), key=lambda place: (pieces[place].key in kept, pieces[place].arrived, place))
    return Spotlit([pieces[place] for place in sorted(ranked[-MOST_OF_A_KIND:])], max(0, len(pieces) - MOST_OF_A_KIND))
