"""Who may make a campaign on this server, and making it once for each form that is sent."""

from collections.abc import Callable
from threading import Lock

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions.submits import contents_of
from campaigns.basics.keys import fingerprint, is_key, keyed_fingerprint
from campaigns.basics.refusals import Forbidden
from campaigns.models import Receipt, Seat
from campaigns.seating import access, throttle
from campaigns.seating.addresses import counted_as, is_own_computer
from campaigns.views.home_forms import HostForm

_founding = [Lock() for _ in range(64)]
NOT_THE_HOST = (
    "This server is shared on the internet, so campaigns are made and imported on its host’s own computer, at "
    "localhost. To play, ask your GM for tonight’s link."
)


def is_trusted(request: HttpRequest) -> bool:
    if settings.SHARED and is_own_computer(request):
        return True
    if settings.HOST_PASSWORD:
        return bool(request.session.get("host") == keyed_fingerprint(settings.HOST_PASSWORD))
    return not settings.SHARED


def is_shut_out(request: HttpRequest) -> bool:
    """Not trusted, and there is no password that would change that."""
    return not (settings.HOST_PASSWORD or is_trusted(request))


def refuse_the_shut_out(request: HttpRequest) -> None:
    if is_shut_out(request):
        raise Forbidden(NOT_THE_HOST)


def passes(request: HttpRequest, form: HostForm) -> bool:
    """Whether this request may make a campaign. The host password is asked once in each browser."""
    refuse_the_shut_out(request)
    address = counted_as(request)
    if not is_trusted(request):
        throttle.count_guess(address)
    if not form.is_valid():
        return False
    throttle.count_new_campaign(address)
    if settings.HOST_PASSWORD:
        request.session["host"] = keyed_fingerprint(settings.HOST_PASSWORD)
    return True


def take_gm_seat(request: HttpRequest, seat: Seat) -> HttpResponse:
    access.hold(request.session, seat)
    return redirect(seat.page)


def found_once(request: HttpRequest, found: Callable[[], Seat]) -> HttpResponse:
    """The same form, sent twice by one browser, leads to the same campaign for as long as its GM's link holds."""
    key = request.POST.get("request_key", "")
    if not is_key(key):
        return take_gm_seat(request, found())
    sent = (request.path, request.META.get("CSRF_COOKIE"), contents_of(request, request.POST))
    with _founding[hash(key) % len(_founding)]:
        receipts = Receipt.objects.filter(request_key=key)
        for seat in Seat.objects.filter(role=Seat.Role.GM, campaign__in=receipts.values("campaign")):
            if receipts.filter(contents=fingerprint((sent, seat.secret))).exists():
                return take_gm_seat(request, seat)
        seat = found()
        Receipt.objects.create(campaign_id=seat.campaign_id, request_key=key, contents=fingerprint((sent, seat.secret)))
    return take_gm_seat(request, seat)
