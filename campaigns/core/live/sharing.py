"""How the tunnel of `--share` stands. The server sets it, and every dashboard shows it."""

from enum import StrEnum

from campaigns.core.rendering.templates import render


class State(StrEnum):
    OPENING = "opening"
    OPEN = "open"
    # The tunnel's program is still running and retrying, and the address will stay the same.
    INTERRUPTED = "interrupted"
    NEVER_OPENED = "never-opened"
    ENDED = "ended"


state: State | None = None


def draw_sharing() -> str:
    return render("core/sharing.html", {"state": state})
