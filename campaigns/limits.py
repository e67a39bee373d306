"""The limits on what people send. Each is well above real use; docs/hosting.md lists them."""

from campaigns.rules.documents import LINE_LENGTH, LIST_LENGTH, NAME_LENGTH, PROSE_LENGTH

__all__ = ["LINE_LENGTH", "LIST_LENGTH", "NAME_LENGTH", "PROSE_LENGTH"]

MODIFIER = 10
DIFFICULTY = 20
AMOUNT = 999
HUNTERS = 60
PIECES_OF_A_KIND = 2_000
SEATS = 100
SOCKETS_PER_SEAT = 200
CAMPAIGNS_PER_HOUR = 120
PICTURE_BYTES = 20 * 2**20
PICTURE_PIXELS = 120_000_000
ARCHIVE_BYTES = 200 * 2**20
