"""With no casebook, the first release let a GM rewrite a benched foe or a played scene unseen. That stays secret."""

from collections.abc import Iterable, Iterator
from typing import Any

from campaigns.core.state.pieces import Paged, Piece, Stage, is_shelved

READ_BY_PLAYERS = ("name", "title", "description", "picture")
PATHS = (*READ_BY_PLAYERS, "in_play", "scene")


def withheld(pieces: Iterable[Piece], stage: Stage, effects: Iterable[tuple[str, str, Any]]) -> Iterator[Paged]:
    """Those changed since players last saw them. Each live effect gives its target, its path and the value before."""
    rewritten = set()
    for target, path, before in effects:
        if path in READ_BY_PLAYERS:
            rewritten.add(target)
        elif path in ("in_play", "scene"):
            rewritten.discard(before if target == Stage.kind else target)
    for piece in pieces:
        if piece.key in rewritten and isinstance(piece, Paged) and piece.readers and is_shelved(piece, stage):
            yield piece.model_copy(update={"is_withheld": True})
