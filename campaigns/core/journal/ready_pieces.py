"""The rows of the pieces that a change has touched, made before the write lock is taken and stored under it."""

from collections.abc import Collection, Mapping
from itertools import repeat
from typing import Any

from campaigns.core.index.filing import Refiling
from campaigns.core.index.news import Refiled
from campaigns.core.state.pieces import Piece, Stage, is_shelved
from campaigns.core.state.table import Table
from campaigns.core.util.batches import batched
from campaigns.models import StoredPiece
from campaigns.models.raw_sql import ReadyRows


class ReadyPieces:
    def __init__(self, table: Table, pieces: Collection[Piece], to_refile: Mapping[str, Refiled]) -> None:
        self._table, stage = table, table.stage
        self._new = [piece for piece in pieces if piece.key not in table.row_ids]
        self._old = [piece for piece in pieces if piece.key in table.row_ids]
        self._new_rows = ReadyRows(StoredPiece, [_row(piece, stage) | {"key": piece.key} for piece in self._new])
        self._old_rows = ReadyRows(StoredPiece, [_row(piece, stage) for piece in self._old])
        self._refiling = Refiling(table.campaign_id, to_refile, table.row_ids)

    def store(self) -> None:
        """The table learns the ids of the new rows."""
        campaign, row_ids = self._table.campaign_id, self._table.row_ids
        self._old_rows.update(row_ids[piece.key] for piece in self._old)
        self._new_rows.insert(campaign_id=repeat(campaign))
        for keys in batched(piece.key for piece in self._new):
            row_ids.update(StoredPiece.objects.filter(campaign=campaign, key__in=keys).values_list("key", "id"))
        self._refiling.store(row_ids)


def _row(piece: Piece, stage: Stage) -> dict[str, Any]:
    where = {"present": piece.present, "shelved": is_shelved(piece, stage)}
    return {"kind": piece.kind, "data": piece.model_dump(mode="json"), **where}
