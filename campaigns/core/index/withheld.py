"""Keeps secret what a GM rewrote off the stage, in a campaign that was stored in version 1.

Version 1 has no casebook, so its players cannot see a foe or a scene again once it has left the stage.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from campaigns.core.state.pieces import Paged, Piece, Stage, is_shelved

READ_BY_PLAYERS = ("name", "title", "description", "picture")
PATHS = (*READ_BY_PLAYERS, "in_play", "scene")


def withheld(pieces: Iterable[Piece], stage: Stage, effects: Iterable[tuple[str, str, Any]]) -> Iterator[Paged]:
    """The pages rewritten since players last saw them. `effects` has each live one's target, path and value before."""
    rewritten = set()
    for target, path, before in effects:
        if path in READ_BY_PLAYERS:
            rewritten.add(target)
        elif path in ("in_play", "scene"):
            rewritten.discard(before if target == Stage.kind else target)
    for piece in pieces:
        if piece.key in rewritten and isinstance(piece, Paged) and piece.readers and is_shelved(piece, stage):
            yield piece.model_copy(update={"is_withheld": True})
