"""Who may make a campaign on this server, and making it once for each form that is sent."""

from collections.abc import Callable
from threading import Lock

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe

from campaigns.core.access import throttle, visits
from campaigns.core.access.addresses import counted_as
from campaigns.core.access.hosts import admit_host, is_host
from campaigns.core.access.responses import refusing
from campaigns.core.actions.submits import contents_of
from campaigns.core.util.keys import fingerprint, is_key
from campaigns.core.util.refusals import Forbidden
from campaigns.models import Receipt, Seat
from campaigns.setup.forms import HostForm

_founding_locks = [Lock() for _ in range(64)]
NOT_THE_HOST = (
    "To play, ask your GM for the invite. Campaigns are made and imported on the host’s own computer, at localhost, "
    "or after opening the host’s link, which “darkreach links” prints."
)


@require_safe
@refusing
def open_hosts_link(request: HttpRequest, secret: str) -> HttpResponse:
    if not constant_time_compare(secret, settings.HOST_SECRET):
        raise Http404("That is not this server’s host’s link. “darkreach links” prints it.")
    admit_host(request.session, secret)
    return redirect("home")


def is_shut_out(request: HttpRequest) -> bool:
    """Whether the visitor is not the host, on a server that has no host password to let them in."""
    return not (settings.HOST_PASSWORD or is_host(request))


def refuse_the_shut_out(request: HttpRequest) -> None:
    if is_shut_out(request):
        raise Forbidden(NOT_THE_HOST)


def passes(request: HttpRequest, form: HostForm) -> bool:
    """Whether this request may make a campaign. The host password is asked once in each browser."""
    refuse_the_shut_out(request)
    address = counted_as(request)
    gives_password = not is_host(request)
    if gives_password:
        throttle.count_guess(address)
    if not form.is_valid():
        return False
    throttle.count_new_campaign(address)
    if gives_password:
        admit_host(request.session, settings.HOST_PASSWORD)
    return True


def take_gm_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    visits.hold(request.session, seat)
    return redirect(seat.page)


def found_once(request: HttpRequest, found: Callable[[], Seat]) -> HttpResponse:
    """A browser that sends the same form twice gets the same campaign, unless the GM's link has been renewed."""
    key = request.POST.get("request_key", "")
    if not is_key(key):
        return take_gm_seat(request, found())
    sent = (request.path, request.META.get("CSRF_COOKIE"), contents_of(request, request.POST))
    with _founding_locks[hash(key) % len(_founding_locks)]:
        receipts = Receipt.objects.filter(request_key=key)
        for seat in Seat.objects.filter(role=Seat.Role.GM, campaign__in=receipts.values("campaign")):
            if receipts.filter(contents=fingerprint((sent, seat.secret))).exists():
                return take_gm_seat(request, seat)
        seat = found()
        Receipt.objects.create(campaign_id=seat.campaign_id, request_key=key, contents=fingerprint((sent, seat.secret)))
    return take_gm_seat(request, seat)
