"""The site's settings, with one addition: every page first loads a script that keeps a list of its errors."""

from pathlib import Path

from django.http import HttpResponse

from darkreach_site.settings import *  # noqa: F403
from darkreach_site.settings import MIDDLEWARE as OWN_MIDDLEWARE

MIDDLEWARE = [*OWN_MIDDLEWARE, f"{__name__}.watch_for_errors"]
WATCHER = Path(__file__).with_name("watcher.js")


def watch_for_errors(respond):
    def middleware(request):
        if request.path == f"/{WATCHER.name}":
            return HttpResponse(WATCHER.read_bytes(), content_type="text/javascript")
        reply = respond(request)
        if not reply.streaming and reply.get("Content-Type", "").startswith("text/html"):
            reply.content = reply.content.replace(
                b"<head>", f'<head><script src="/{WATCHER.name}"></script>'.encode(), 1
            )
        return reply

    return middleware
