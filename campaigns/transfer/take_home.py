"""All that one hunter may read, laid out for a single file that needs no server."""

import re
from base64 import b64encode
from collections import defaultdict
from typing import Any, NamedTuple

from campaigns.core.index.reader import Reader, Row
from campaigns.core.journal import kinds
from campaigns.core.journal.log import known_entries
from campaigns.core.rendering import pictures
from campaigns.core.rendering.prose import draw_prose, draw_told
from campaigns.core.state.pieces import Clue, GameSession, Hunter, Note, Paged, Piece
from campaigns.core.state.sections import Section, sections
from campaigns.core.util import limits
from campaigns.models import Entry
from campaigns.models.listing import Role
from campaigns.recaps.story import recap_context

# Both match only what the templates write, since a quotation mark in anyone's text is escaped.
_PICTURE = re.compile(r'<img src="picture-(\w+)"([^>]*)>')
_PAGE_LINK = re.compile(r'href="casebook\?page=(\w+)"')


class Leaf(NamedTuple):
    row: Row
    html: str
    # For a note or a page that a player wrote.
    writer: str
    clues: list[Row]
    notes: list["Leaf"]


def shelves_of(reader: Reader) -> list[tuple[Section, list[Leaf]]]:
    """The quarry leads its section."""
    rows = reader.rows(reader.listings().order_by(reader.by_title, "pk"))
    pieces = reader.table.fetch([row.key for row in rows])
    clues: dict[str, list[Row]] = defaultdict(list)
    notes: dict[str, list[Leaf]] = defaultdict(list)
    shelves: dict[Section, list[Leaf]] = {section: [] for section in sections()}
    for row in sorted(rows, key=lambda row: row.key != reader.table.stage.quarry):
        piece, writer = pieces.get(row.key), reader.table.find(Hunter, row.author)
        leaf = Leaf(row, _text_of(reader, row, piece), writer.name if writer else "", clues[row.key], notes[row.key])
        (shelves[row.section] if row.page == row.key else notes[row.page]).append(leaf)
        for key in piece.about if isinstance(piece, Clue) else ():
            clues[key].append(row)
    return [(section, leaves) for section, leaves in shelves.items() if leaves]


def _text_of(reader: Reader, row: Row, piece: Piece | None) -> str:
    if isinstance(piece, Note):
        return draw_prose(reader, piece.text, piece.author)
    return draw_prose(reader, piece.players_text, row.author, piece) if isinstance(piece, Paged | Clue) else ""


def recaps_of(reader: Reader) -> list[dict[str, Any]]:
    """The newest first."""
    return [recap_context(reader, session) for session in reversed(reader.table.all(GameSession))]


def messages_of(reader: Reader) -> list[tuple[Entry, str]]:
    """What this hunter's player and the GM wrote to each other, oldest first. A whisper is plain text."""
    own = known_entries(reader.table, reader.viewer).filter(audience=reader.viewer.hunter)
    entries = own.filter(kind__in=(kinds.MESSAGE, kinds.WHISPER)).order_by("id")
    return [(one, (draw_told if one.kind == kinds.MESSAGE else str)(one.data.get("body", ""))) for one in entries]


def standing_alone(reader: Reader, html: str) -> str:
    """Links lead within the file, and pictures are in it: whole, then small, then none, as room runs out."""
    listings, spent = reader.listings(), 0
    known = {*listings.values_list("picture", flat=True)}
    known |= {*reader.ties([Role.PICTURE], listing__in=listings.values("pk")).values_list("target", flat=True)}

    def embedded(found: re.Match[str]) -> str:
        nonlocal spent
        path = pictures.path_of(reader.table.key, found[1])
        if found[1] not in known or not path.exists():
            return ""
        if spent > 2 * limits.TAKE_HOME_PICTURE_BYTES:
            return "<small>(This file has no room for another picture.)</small>"
        content = path.read_bytes() if spent < limits.TAKE_HOME_PICTURE_BYTES else pictures.thumbnail(path)
        spent += len(content)
        return f'<img src="data:image/webp;base64,{b64encode(content).decode()}"{found[2]}>'

    return _PICTURE.sub(embedded, _PAGE_LINK.sub(r'href="#page-\1"', html))
