"""The short address for TVs, which pairs one with a table by a code."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaigns.core.access import throttle, visits
from campaigns.core.access.addresses import counted_as
from campaigns.core.access.responses import go_to, is_htmx, refusing, show
from campaigns.models import ScreenCode
from campaigns.seats.screens import CODE_LIFE

# These leave out the letters and digits that look alike from across a room.
CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY34679"


@require_safe
@refusing
def tv(request: HttpRequest) -> HttpResponse:
    """Shows a code, and polls until a GM has entered it. A TV that is already paired goes straight to its table."""
    if "new" in request.GET:
        request.session.pop("tv_seat", None)
        return redirect("/tv")
    if paired := visits.held_seats(request.session, key=request.session.get("tv_seat", "")):
        return go_to(request, paired[0].page)
    fresh = ScreenCode.objects.filter(created__gt=timezone.now() - CODE_LIFE)
    code = fresh.filter(claim=request.session.get("tv", "")).select_related("seat").first()
    if code and code.seat:
        visits.hold(request.session, code.seat)
        request.session["tv_seat"] = code.seat.key
        code.delete()
        return go_to(request, code.seat.page)
    if is_htmx(request):
        return HttpResponse(status=204) if code and code.code == request.GET.get("code") else go_to(request, "/tv")
    if not code:
        throttle.count_guess(f"tv {counted_as(request)}")
        ScreenCode.objects.exclude(pk__in=fresh).delete()
        code = ScreenCode.objects.create(code="".join(secrets.choice(CODE_LETTERS) for _ in range(6)))
        request.session["tv"] = code.claim
    return show(request, "seats/tv_code.html", {"code": code.code})
