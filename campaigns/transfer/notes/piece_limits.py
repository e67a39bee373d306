"""The limits on pieces, which stop a whole import. Each is checked as early as the count is known."""

from campaigns.core.state.pieces import Hunter
from campaigns.core.util import limits
from campaigns.transfer.reading import BadFile, plural_of


class PastALimit(BadFile):
    """Stops the whole import. Any other `BadFile` only leaves out one file."""


def require_room(kind: str, count: int) -> None:
    most = limits.HUNTERS if kind == Hunter.kind else limits.PIECES_OF_A_KIND
    if count > most:
        raise PastALimit(f"A campaign holds at most {most:,} {plural_of(kind)}, and these notes would make more.")
