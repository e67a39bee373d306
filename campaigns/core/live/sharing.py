"""How the tunnel of `--share` stands. The server sets it, and every dashboard shows it."""

from enum import StrEnum

from campaigns.core.rendering.templates import render


class State(StrEnum):
    OPENING = "opening"
    OPEN = "open"
    # The program runs and tries again, and the address will be the same.
    INTERRUPTED = "interrupted"
    NEVER_OPENED = "never-opened"
    ENDED = "ended"


state: State | None = None


def draw_sharing() -> str:
    return render("core/sharing.html", {"state": state})
