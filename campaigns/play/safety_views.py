"""The anonymous safety tools. Their addresses name only the campaign, and nothing that they store names anyone."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.core.access import throttle, visits
from campaigns.core.access.responses import is_htmx, refusing
from campaigns.core.forms.fields import Pick, Switch, Words
from campaigns.core.journal import topics
from campaigns.core.live.transaction import changing
from campaigns.core.state.cache import table_of
from campaigns.core.util import limits
from campaigns.core.util.refusals import Refusal
from campaigns.models import Seat
from campaigns.play.safety import drop_limit, list_limit


class LimitForm(forms.Form):
    text = Words("A subject", required=True)
    kind = Pick("As a", [("lines", "Line"), ("veils", "Veil")])
    in_place_of_veil = Switch("In place of the veil with these words")


def _any_seat(request: HttpRequest, campaign_key: str) -> Seat:
    seats = visits.held_seats(request.session, campaign__key=campaign_key, role__in=(Seat.Role.GM, Seat.Role.PLAYER))
    if not seats:
        raise Http404(visits.NO_SEAT)
    return seats[-1]


@require_POST
@refusing
def x_card(request: HttpRequest, campaign: str) -> HttpResponse:
    """The X-card has no rate limit. It needs none, because it writes nothing while play is paused."""
    seat = _any_seat(request, campaign)
    table = table_of(seat.campaign)
    if not table.safety.paused:
        with changing(table, by="") as change:
            change.amend(change.table.safety, paused=True)
    return HttpResponse() if is_htmx(request) else redirect(seat.page)


@require_POST
@refusing
def add_limit(request: HttpRequest, campaign: str) -> HttpResponse:
    seat, form = _any_seat(request, campaign), LimitForm(request.POST)
    throttle.count_action(f"safety of {campaign}")
    if not form.is_valid():
        raise Refusal(f"Name the subject in 1 to {limits.LINE_LENGTH} characters, as a line or a veil.")
    with changing(table_of(seat.campaign), by="") as change:
        kind, subject = form.cleaned_data["kind"], form.cleaned_data["text"]
        list_limit(change, kind, subject)
        if kind == "lines" and form.cleaned_data["in_place_of_veil"] and subject in change.table.safety.veils:
            drop_limit(change, "veils", subject)
        change.put_afresh(topics.LIMITS.prompt({}))
    if not is_htmx(request):
        return redirect(seat.page)
    return HttpResponse("Added to the list, with no name.", content_type="text/plain; charset=utf-8")
