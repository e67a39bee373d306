"""What the terminal says about how the server can be reached."""

import io

import segno
from django.conf import settings

from campaigns.core.access.hosts import describe_hosts_link
from campaigns.core.live.sharing import State

GOES_ON = "Play on this computer and in the room goes on."


def qr_code(address: str) -> str:
    code = io.StringIO()
    segno.make_qr(address).terminal(out=code, compact=True)
    return code.getvalue()


def best_origin() -> str:
    """Where another device finds this server, if one can."""
    return str(settings.PUBLIC_URL or next(iter(settings.LAN_ORIGINS), ""))


def at_the_start(*, lan: bool) -> list[str]:
    lines = [f"Darkreach is ready at {settings.LOCAL_ORIGIN}/"]
    if settings.PUBLIC_URL:
        lines.append(f"Remote players use {settings.PUBLIC_URL}/")
    if settings.LAN_ORIGINS:
        best, *others = (f"{origin}/" for origin in settings.LAN_ORIGINS)
        lines.append(f"Phones on this network use {best}" + (f" (or try {', '.join(others)})" if others else ""))
        lines.append(qr_code(best))
    elif lan:
        lines.append("This computer is on no network, so phones cannot reach it. Join the Wi-Fi and start again.")
    elif not (settings.PUBLIC_URL or settings.SHARED):
        lines.append(
            "Only this computer can reach it. For phones on the same network, start with --lan, "
            "and for players far away, with --share."
        )
    if origin := best_origin():
        lines.append(describe_hosts_link(origin))
    lines.append(f"Data is kept in {settings.DATA_DIR}. Ctrl-C stops the server.")
    return [*lines, "Waiting for cloudflared to connect..."] if settings.SHARED else lines


def about_the_tunnel(before: State | None, state: State, last_words: list[str]) -> list[str]:
    if (before, state) == (State.INTERRUPTED, State.OPEN):
        return ["The tunnel is back, at the same address."]
    if state == State.OPEN:
        return [
            f"Remote players use {settings.PUBLIC_URL}/",
            qr_code(f"{settings.PUBLIC_URL}/"),
            "The address is new at each start. Open Invite on your dashboard, and post that link to your players.",
            describe_hosts_link(settings.PUBLIC_URL),
        ]
    if state == State.INTERRUPTED:
        return [f"The tunnel has lost its connection, and cloudflared is trying again. {GOES_ON}"]
    return [
        f"The tunnel {'has stopped' if state == State.ENDED else 'did not connect'}, so remote players cannot come in.",
        *(f"  cloudflared: {line}" for line in last_words),
        f"{GOES_ON} To try again, restart with --share.",
    ]
