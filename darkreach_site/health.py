"""/healthz, for a monitor or a load balancer."""

from django.contrib.sessions.models import Session
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.live import relay


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    answers = {"database": _database_answers(), "channel layer": relay.layer_answers()}
    lines = [f"{part}: {'ok' if answered else 'not answering'}\n" for part, answered in answers.items()]
    return HttpResponse("".join(lines), status=200 if all(answers.values()) else 503, content_type="text/plain")


def _database_answers() -> bool:
    try:
        Session.objects.exists()
    except Error:
        return False
    return True
