"""Pairing the items in files with stored pieces, using each at most once."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Generic

from campaigns.core.state.table import AnyPiece
from campaigns.core.util.batches import Item


class Pairing(Generic[AnyPiece, Item]):
    """`found` holds the stored piece of each item that has been paired, by the item's key."""

    def __init__(self, items: Mapping[str, Item]) -> None:
        self.items = items
        self.found: dict[str, AnyPiece] = {}
        self._taken: set[str] = set()

    def pair(self, key: str, piece: AnyPiece) -> None:
        self.found[key] = piece
        self._taken.add(piece.key)

    def free(self, pieces: Iterable[AnyPiece]) -> list[AnyPiece]:
        return [piece for piece in pieces if piece.key not in self._taken]

    def waiting(self) -> dict[str, Item]:
        return {key: item for key, item in self.items.items() if key not in self.found}

    def by(
        self,
        pieces: Iterable[AnyPiece],
        of_piece: Callable[[AnyPiece], Iterable[Hashable]],
        of_item: Callable[[Item], Iterable[Hashable]],
    ) -> None:
        """Pairs each unpaired item with the first free piece for which the two functions give a value in common."""
        if not (waiting := self.waiting()):
            return
        by_sign: dict[Hashable, deque[AnyPiece]] = defaultdict(deque)
        for piece in self.free(pieces):
            for sign in of_piece(piece):
                by_sign[sign].append(piece)
        for key, item in waiting.items() if by_sign else ():
            for alike in (by_sign[sign] for sign in of_item(item) if sign in by_sign):
                while alike and key not in self.found:
                    if (piece := alike.popleft()).key not in self._taken:
                        self.pair(key, piece)
