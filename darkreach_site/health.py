"""/healthz, for a monitor or a load balancer."""

from django.contrib.sessions.models import Session
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.core.live import relay
from darkreach_site import integrity


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    answers = {"database": _database_answers(), "channel layer": relay.layer_answers()}
    states = {part: "ok" if answered else "not answering" for part, answered in answers.items()}
    if integrity.found.is_set():
        states["database"] = "damaged"
    lines = "".join(f"{part}: {state}\n" for part, state in states.items())
    return HttpResponse(lines, status=200 if set(states.values()) == {"ok"} else 503, content_type="text/plain")


def _database_answers() -> bool:
    try:
        Session.objects.exists()
    except Error:
        return False
    return True
