"""The home page: this browser's campaigns, a new one, or a demo."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaigns.actions.deleting import expire_demos
from campaigns.models import Seat
from campaigns.seam.game import GAMES
from campaigns.seating import access
from campaigns.seating.founding import found_campaign, found_demo
from campaigns.seating.hosts import is_host
from campaigns.state.cache import table_of
from campaigns.vault.one_shots import found_one_shot
from campaigns.views.acting import INVALID
from campaigns.views.home_forms import CampaignForm, HostForm
from campaigns.views.hosting import NOT_THE_HOST, found_once, is_shut_out, passes, refuse_the_shut_out
from campaigns.views.seated import refusing, show


@require_http_methods(["GET", "HEAD", "POST"])
@refusing
def home(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST if request.method == "POST" else None, trusted=is_host(request))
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
    form = HostForm(request.POST, trusted=is_host(request))
    if "password" not in request.POST and not is_host(request):
        return show(request, "pages/password.html", {"form": HostForm(trusted=False)}, 403)
    if not passes(request, form):
        return show(request, "pages/password.html", {"form": form}, 403)
    if one_shot := "one-shot" in request.GET and GAMES[game].one_shot:
        return found_once(request, partial(found_one_shot, GAMES[game], one_shot))
    return found_once(request, partial(found_demo, GAMES[game], seated=False))
