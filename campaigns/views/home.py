"""The home page: this browser's campaigns, a new one, or a demo. And the short address for TVs."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Lock
from typing import Any

from django.conf import settings
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.actions.expiry import expire_demos
from campaigns.actions.screens import CODE_LIFE
from campaigns.actions.submits import contents_of
from campaigns.basics.keys import fingerprint, is_key, keyed_fingerprint
from campaigns.basics.refusals import Forbidden
from campaigns.models import Receipt, ScreenCode, Seat
from campaigns.seam.game import GAMES
from campaigns.seating import access, throttle
from campaigns.seating.addresses import counted_as, is_own_computer
from campaigns.seating.founding import found_campaign, found_demo
from campaigns.state.cache import table_of
from campaigns.vault.one_shots import found_one_shot
from campaigns.views.acting import INVALID
from campaigns.views.home_forms import CampaignForm, HostForm
from campaigns.views.seated import go_to, is_htmx, refusing, show

# No letters that look like others from across a room.
CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY34679"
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


@require_http_methods(["GET", "HEAD", "POST"])
@refusing
def home(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST if request.method == "POST" else None, trusted=is_trusted(request))
    if form.is_bound and passes(request, form):
        game = GAMES[form.cleaned_data["game"]]
        return found_once(request, partial(found_campaign, form.cleaned_data["name"], game, form.rules(game)))
    # Housekeeping must not keep the page from loading on a full disk.
    with suppress(OperationalError):
        expire_demos()
    seats = [_described(seat) for seat in reversed(access.held_seats(request.session))]
    context = {"form": form, "games": GAMES.values(), "seats": seats, "why_not": is_shut_out(request) and NOT_THE_HOST}
    return show(request, "pages/home.html", context, INVALID if form.is_bound else 200)


def _described(seat: Seat) -> dict[str, Any]:
    hunters = access.hunters_of(seat, table_of(seat.campaign)) if seat.role == Seat.Role.PLAYER else []
    role = " and ".join(hunter.name for hunter in hunters) or seat.get_role_display()
    return {"seat": seat, "role": role, "game": GAMES[seat.campaign.game]}


@require_http_methods(["GET", "HEAD", "POST"])
@refusing
def demo(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404("There is no such game.")
    if request.method != "POST":
        return redirect("/#demo-title")
    refuse_the_shut_out(request)
    form = HostForm(request.POST, trusted=is_trusted(request))
    if "password" not in request.POST and not is_trusted(request):
        return show(request, "pages/password.html", {"form": HostForm(trusted=False)}, 403)
    if not passes(request, form):
        return show(request, "pages/password.html", {"form": form}, 403)
    if one_shot := "one-shot" in request.GET and GAMES[game].one_shot:
        return found_once(request, partial(found_one_shot, GAMES[game], one_shot))
    return found_once(request, partial(found_demo, GAMES[game], seated=False))


@require_safe
@refusing
def tv(request: HttpRequest) -> HttpResponse:
    """Shows a code, and asks again until a GM has entered it. A TV that has done so goes straight to its table."""
    if "new" in request.GET:
        request.session.pop("tv_seat", None)
        return redirect("/tv")
    if paired := access.held_seats(request.session, key=request.session.get("tv_seat", "")):
        return go_to(request, paired[0].page)
    fresh = ScreenCode.objects.filter(created__gt=timezone.now() - CODE_LIFE)
    code = fresh.filter(claim=request.session.get("tv", "")).select_related("seat").first()
    if code and code.seat:
        access.hold(request.session, code.seat)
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
    return show(request, "pages/tv.html", {"code": code.code})
