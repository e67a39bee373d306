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


def at_the_start(*, lan: bool) -> list[str]:
    addresses = settings.ADDRESSES
    lines = [f"Darkreach is ready at {addresses.local}/"]
    if addresses.public:
        lines.append(f"Remote players use {addresses.public}/")
    if addresses.lan:
        best, *others = (f"{origin}/" for origin in addresses.lan)
        if others:
            lines.append(f"Phones on this network use {best} (or try {', '.join(others)})")
        else:
            lines.append(f"Phones on this network use {best}")
        lines.append(qr_code(best))
    elif lan:
        lines.append("This computer is on no network, so phones cannot reach it. Join the Wi-Fi and start again.")
    elif not (addresses.public or addresses.uses_tunnel):
        lines.append(
            "Only this computer can reach it. For phones on the same network, start with --lan, "
            "and for players far away, with --share."
        )
    if origin := addresses.for_other_devices:
        lines.append(describe_hosts_link(origin))
    lines.append(f"Data is kept in {settings.DATA_DIR}. Ctrl-C stops the server.")
    return [*lines, "Waiting for cloudflared to connect..."] if addresses.uses_tunnel else lines


def about_the_tunnel(before: State | None, state: State, last_words: list[str]) -> list[str]:
    if (before, state) == (State.INTERRUPTED, State.OPEN):
        return ["The tunnel is back, at the same address."]
    if state == State.OPEN:
        address = settings.ADDRESSES.public
        return [
            f"Remote players use {address}/",
            qr_code(f"{address}/"),
            "The address is new at each start. Open Invite on your dashboard, and post that link to your players.",
            describe_hosts_link(address),
        ]
    if state == State.INTERRUPTED:
        return [f"The tunnel has lost its connection, and cloudflared is trying again. {GOES_ON}"]
    return [
        "The tunnel has stopped, so remote players cannot come in."
        if state == State.ENDED
        else "The tunnel did not connect, so remote players cannot come in.",
        *(f"  cloudflared: {line}" for line in last_words),
        f"{GOES_ON} To try again, restart with --share.",
    ]
