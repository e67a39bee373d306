"""The limits that stop a whole import. Each is checked as soon as it can be known to be passed."""

from campaigns.core.state.pieces import Hunter
from campaigns.core.util import limits
from campaigns.transfer.reading import BadFile


class PastALimit(BadFile):
    """It stops the whole import, where any other fault leaves out one file."""


def require_room(kind: str, count: int) -> None:
    most = limits.HUNTERS if kind == Hunter.kind else limits.PIECES_OF_A_KIND
    if count > most:
        raise PastALimit(f"A campaign holds at most {most:,} {kind}s, and these notes would make more.")
