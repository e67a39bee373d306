"""The host runs the server, and alone makes and imports campaigns on it."""

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.urls import reverse

from campaigns.core.access.addresses import is_own_computer
from campaigns.core.util.keys import keyed_fingerprint


def is_host(request: HttpRequest) -> bool:
    """Someone at the server's own computer is the host, unless there is a host password and no --share."""
    if is_own_computer(request) and (settings.ADDRESSES.uses_tunnel or not settings.HOST_PASSWORD):
        return True
    proofs = [keyed_fingerprint(secret) for secret in (settings.HOST_SECRET, settings.HOST_PASSWORD) if secret]
    return request.session.get("host") in proofs


def admit_host(session: SessionBase, secret: str) -> None:
    """Makes this browser the host's until the secret, which is the host's link or password, changes."""
    session["host"] = keyed_fingerprint(secret)


def describe_hosts_link(origin: str) -> str:
    link = origin + reverse("host", args=[settings.HOST_SECRET])
    return f"To make campaigns from another device, open the host's link there. Keep it to yourself:\n  {link}"
