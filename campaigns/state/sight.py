"""What a viewer may see of the table. A template for anyone but the GM is handed nothing else."""

from collections.abc import Iterable, Iterator
from functools import wraps
from types import SimpleNamespace
from typing import Any, NamedTuple

from campaigns.models import Entry
from campaigns.rules.documents import Document
from campaigns.state.pieces import Piece, Scene
from campaigns.state.prompts import TOPICS, Prompt
from campaigns.state.table import AnyPiece, Table
from campaigns.state.viewers import EVERYONE, GM_ONLY, Viewer

_PUBLIC_ENTRY_FIELDS = ("key", "kind", "text", "by", "audience", "hunter", "scene", "session", "undone", "void")
_PUBLIC_ENTRY_DATA = ("body", "detail", "lines", "moment", "roll", "state", "undone_by")


def audience_of(piece: Piece, table: Table) -> str:
    """Who may see that a piece is there, and its `public_names`."""
    if isinstance(piece, Scene):
        return EVERYONE if piece.key == table.stage.scene else GM_ONLY
    if isinstance(piece, Prompt) and piece.for_gm and piece.topic in TOPICS:
        # Its own audience may be its roll's, which says who is told the answer.
        return GM_ONLY if TOPICS[piece.topic].audience == GM_ONLY else piece.audience
    return getattr(piece, "audience", EVERYONE) if piece.public_names else GM_ONLY


def public_entry(entry: Entry) -> SimpleNamespace:
    """A copy with what its whole audience may read, and with no way back into the database."""
    data = {name: value for name, value in entry.data.items() if name in _PUBLIC_ENTRY_DATA}
    return SimpleNamespace(data=data, **{name: getattr(entry, name) for name in _PUBLIC_ENTRY_FIELDS})


class Sight(NamedTuple):
    table: Table
    viewer: Viewer

    def of(self, value: Any) -> Any:
        """The value less its secrets, at any depth. What is hidden leaves a list, and is None anywhere else."""
        if self.viewer.is_gm or isinstance(value, str | int | None):
            return value
        if isinstance(value, dict):
            return {name: self.of(inner) for name, inner in value.items()}
        if isinstance(value, list):
            return [seen for inner in value if (seen := self.of(inner)) is not None or inner is None]
        if isinstance(value, tuple):
            return getattr(value, "_make", tuple)(map(self.of, value))
        if isinstance(value, Piece):
            return self._of_piece(value)
        if isinstance(value, Entry):
            return public_entry(value) if self.viewer.sees(value.audience) else None
        if isinstance(value, Table):
            return _SeenTable(self._replace(table=value))
        return _Screened(value, self) if isinstance(getattr(value, "table", None), Table) else value

    def _of_piece(self, piece: Piece) -> Any:
        if piece.key == self.viewer.hunter:
            return piece
        if not self.viewer.sees(audience_of(piece, self.table)):
            return None
        return _public_part(piece, ("kind", "key", *piece.public_names))


def _public_part(document: Document, names: Iterable[str]) -> SimpleNamespace:
    """A sheet has `public_names` too. One from a game that names none is shown whole, as in the first release."""
    parts = {name: getattr(document, name) for name in names}
    inner = {name: _public_part(one, one.public_names) for name, one in parts.items() if hasattr(one, "public_names")}
    return SimpleNamespace(**parts | inner)


class _SeenTable(Table):
    """It holds no piece itself. Every other way of reading a table goes through these four, and is noted as a read."""

    def __init__(self, sight: Sight) -> None:
        whole, self._sight = sight.table, sight
        super().__init__(whole.campaign_id, whole.key, whole.game, 0, whole.title, {}, {}, reads=whole.reads)

    def find(self, kind: type[AnyPiece], key: str) -> Any:
        return self._sight.of(self._sight.table.find(kind, key))

    def get(self, kind: type[AnyPiece], key: str) -> Any:
        return self._sight.of(self._sight.table.get(kind, key))

    def all(self, kind: type[AnyPiece]) -> Any:
        return self._sight.of(self._sight.table.all(kind))

    def latest(self, kind: str, hunter: str) -> Any:
        return self._sight.of(self._sight.table.latest(kind, hunter))


class _Screened:
    """Stands for a visit or a form, which needs the whole table to do its work. What is taken from it is screened."""

    def __init__(self, whole: Any, sight: Sight) -> None:
        self._whole, self._sight = whole, sight

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._whole, name)
        return wraps(value)(lambda: self._sight.of(value())) if callable(value) else self._sight.of(value)

    def __getitem__(self, name: str) -> Any:
        return self._whole[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._whole)

    def __str__(self) -> str:
        return str(self._whole)
