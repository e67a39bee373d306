"""What an earlier import brought in, and is no longer in the casebook."""

from campaigns.core.state.pieces import Clock, Clue, Event, Foe, Importable, Note, Page, Piece, Scene
from campaigns.core.util.batches import batched
from campaigns.models import Effect, StoredPiece
from campaigns.transfer.notes.contents import Casebook

_KINDS = [kind.kind for kind in (Page, Foe, Scene, Clue, Clock, Event)]


class Gone:
    """The GM has `removed` some. Others went when their import was `undone`.

    Of those, only what was played with, edited or written on is kept here. The rest are best made afresh.
    """

    def __init__(self, book: Casebook) -> None:
        self._table = table = book.table
        self._rows = StoredPiece.objects.filter(campaign=table.campaign_id, present=False, kind__in=_KINDS)
        effects = Effect.objects.filter(campaign=table.campaign_id, live=True, target__in=self._rows.values("key"))
        changed = set(effects.values_list("target", "path"))
        removed = {key for key, path in changed if path == "present"}
        named = {key for piece in book.pieces.values() for key in _named_by(piece)}
        self.removed = self._read(removed)
        undone = self._read(({key for key, _ in changed} | named) - removed - book.pieces.keys())
        homes = {key for clue in undone.values() if isinstance(clue, Clue) for key in clue.about}
        self.undone = undone | self._read(homes - removed - book.pieces.keys())

    def _read(self, keys: set[str]) -> dict[str, Importable]:
        """The newest first."""
        rows = (
            row for some in batched(keys) for row in self._rows.filter(key__in=some).values_list("id", "kind", "data")
        )
        pieces = (self._table.game.read_piece(kind, data) for _, kind, data in sorted(rows, reverse=True))
        return {piece.key: piece for piece in pieces if isinstance(piece, Importable) and _is_from_a_file(piece)}

    @property
    def pieces(self) -> dict[str, Importable]:
        return self.removed | self.undone


def _named_by(piece: Piece) -> tuple[str, ...]:
    if isinstance(piece, Scene):
        return tuple(key for key, _ in piece.holds)
    return (piece.page,) if isinstance(piece, Note) else piece.about if isinstance(piece, Clue) else ()


def _is_from_a_file(piece: Importable) -> bool:
    """An event of release 1.1 does not say where it came from."""
    return isinstance(piece, Event) or (bool(piece.imported) and not (isinstance(piece, Page) and piece.copy_of))
