"""The working copy of a table inside a transaction: reading and writing fields, and saving what changed."""

from copy import copy
from functools import reduce
from operator import getitem
from typing import Any

from pydantic import ValidationError

from campaigns.basics import limits
from campaigns.basics.refusals import Refusal
from campaigns.journal.wording import roll_of
from campaigns.models import Campaign, Entry, StoredPiece
from campaigns.models.quick import update_piece
from campaigns.state.pieces import Hunter, Piece
from campaigns.state.prompts import Prompt
from campaigns.state.roll_record import Roll
from campaigns.state.table import NAME, Table

# The paths that an effect may change on an entry begin so; all others lie in a piece.
ENTRY_PATH = "entry."


class Draft:
    def __init__(self, before: Table) -> None:
        self.before = before
        self.table = before.next()
        self.touched: set[str] = set()
        self.changed_entries: dict[str, Entry] = {}
        self.entries_before: dict[str, Entry] = {}
        # Someone may have lost the right to a page that they have open.
        self.seats_changed = False
        self._pieces: dict[str, Piece] = {}
        self._entries: dict[str, Entry] = {}

    def put(self, piece: Piece) -> None:
        """Store a piece with no log entry. For what cannot be undone: seats, new hunters, the safety tools."""
        is_arriving = piece.present and piece.key not in self.table.pieces
        if is_arriving and len(self.table.all(type(piece))) >= limits.PIECES_OF_A_KIND:
            raise Refusal(f"A campaign holds at most {limits.PIECES_OF_A_KIND:,} of a kind. Remove a {piece.kind}.")
        if piece == self.table.pieces.get(piece.key):
            return
        old = self.before.pieces.get(piece.key)
        if isinstance(old, Hunter) and isinstance(piece, Hunter):
            self.seats_changed |= (piece.retired and not old.retired) or old.seat not in ("", piece.seat)
        self._pieces[piece.key] = piece
        self.touched |= {piece.key, piece.kind}
        self.table.by_kind.pop(piece.kind, None)
        if piece.present:
            self.table.pieces[piece.key] = piece
        else:
            self.table.pieces.pop(piece.key, None)

    def amend(self, piece: Piece, **fields: Any) -> None:
        """Like `put`, for single fields."""
        self._validate_and_put(piece.kind, self.piece(piece.key).model_dump() | fields)

    def put_afresh(self, prompt: Prompt) -> None:
        """In place of any other on its topic. Its key is new, so a tap on the old notice cannot hide it."""
        for earlier in self.table.prompts(prompt.topic):
            self.amend(earlier, present=False)
        self.put(prompt)

    def rename(self, name: str) -> None:
        Campaign.objects.filter(pk=self.table.campaign_id).update(name=name)
        self.table.title = name
        self.touched.add(NAME)

    def piece(self, key: str) -> Piece:
        """A piece as it is now, even if it is absent from the table."""
        if piece := self._pieces.get(key) or self.table.pieces.get(key):
            return piece
        row = StoredPiece.objects.get(campaign=self.table.campaign_id, key=key)
        self.table.row_ids[key] = row.pk
        return self.table.game.read_piece(row.kind, row.data)

    def entry(self, key: str) -> Entry:
        return self._entries.get(key) or self.own(Entry.objects.get(campaign=self.table.campaign_id, key=key))

    def own(self, entry: Entry) -> Entry:
        """The one copy of an entry that this change works on."""
        if entry.pk and entry.key not in self._entries:
            self.entries_before[entry.key] = copy(entry)
        return self._entries.setdefault(entry.key, entry)

    def read(self, target: str, path: str) -> Any:
        return reduce(getitem, path.split("."), self._document(target, path))

    def write(self, target: str, path: str, value: Any) -> None:
        document = with_value(self._document(target, path), path.split("."), value)
        if path.startswith(ENTRY_PATH):
            entry = self.changed_entries[target] = self.entry(target)
            entry.audience, entry.data = document["entry"]["audience"], document["entry"]["data"]
        else:
            self._validate_and_put(self.piece(target).kind, document)

    def save_pieces(self) -> None:
        table = self.table
        for key, piece in self._pieces.items():
            if key in table.row_ids:
                update_piece(table.row_ids[key], piece.present, piece.model_dump_json())
            else:
                fields = {"present": piece.present, "data": piece.model_dump(mode="json")}
                row = StoredPiece.objects.create(campaign_id=table.campaign_id, key=key, kind=piece.kind, **fields)
                table.row_ids[key] = row.pk
        if self._pieces and list(table.pieces) != list(self.before.pieces):
            # A piece that comes back takes its old place, as it would if the table were read afresh.
            table.pieces = dict(sorted(table.pieces.items(), key=lambda item: table.row_ids[item[0]]))
            table.by_kind = {kind: listed for kind, listed in table.by_kind.items() if kind not in self.touched}
            table.row_ids = {key: table.row_ids[key] for key in table.pieces}

    def _document(self, target: str, path: str) -> dict[str, Any]:
        if path.startswith(ENTRY_PATH):
            entry = self.entry(target)
            data = entry.data
            if "roll" in data and data["roll"].keys() != Roll.model_fields.keys():
                # A roll from an earlier release lacks the newer fields.
                data = data | {"roll": roll_of(self.table.game, entry).model_dump(mode="json")}
            return {"entry": {"audience": entry.audience, "data": data}}
        return self.piece(target).model_dump(mode="json")

    def _validate_and_put(self, kind: str, document: dict[str, Any]) -> None:
        try:
            self.put(self.table.game.read_piece(kind, document))
        except ValidationError as error:
            fault = error.errors()[0]
            where = " ".join(part for part in fault["loc"] if isinstance(part, str)) or kind
            raise Refusal(f"That would not fit in the {kind}’s {where}: {fault['msg']}.") from error


def with_value(document: dict[str, Any], steps: list[str], value: Any) -> dict[str, Any]:
    step, *rest = steps
    return document | {step: with_value(document[step], rest, value) if rest else value}
