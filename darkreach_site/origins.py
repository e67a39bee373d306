"""The addresses of this site's own pages. Only those may open a socket."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from darkreach_site.bridge import Scope


def from_own_page(scope: Scope) -> bool:
    """The origin is the public address, or exactly the host and port asked for, if that host is one of ours.

    Channels' own check ignores the port, which would let in any other site on localhost or on the same machine.
    """
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    origin, host = headers.get(b"origin"), headers.get(b"host", "")
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    return origin == f"http://{host}" and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)


def set_public_url(url: str) -> None:
    """For an address that comes, or with "" goes, while the server runs."""
    old, new = (split_domain_port(urlsplit(one).netloc)[0] for one in (settings.PUBLIC_URL, url))
    hosts = [*settings.ALLOWED_HOSTS]
    if old:
        hosts.remove(old)
    settings.ALLOWED_HOSTS = [*hosts, new] if new else hosts
    settings.PUBLIC_URL = url
