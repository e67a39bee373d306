"""What the first release offered and today's code has no use for. Each follows from what took its place."""

from campaigns.journal.kinds import ENTRY_KINDS, Group, Told, kinds_in
from campaigns.models import Entry
from campaigns.state.pieces import PIECE_KINDS, Piece, fixture_types
from campaigns.state.prompts import TOPICS

FIXTURES = tuple(fixture.kind for fixture in fixture_types())
FOLLOWS = {word: topic.about for word, topic in TOPICS.items() if topic.needs_entry}
KINDS = {group.value: tuple(kinds_in(group)) for group in Group}
SEAT_FIELDS = {kind: piece_type.seat_field for kind, piece_type in PIECE_KINDS.items() if piece_type.seat_field}
TOLD_KINDS = tuple(word for word, kind in ENTRY_KINDS.items() if kind.told is Told.ALWAYS)


def can_leave(piece: Piece) -> bool:
    return piece.can_leave


def request_was_done(request_key: str) -> bool:
    return Entry.objects.filter(request_key=request_key).exists()
