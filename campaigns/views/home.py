"""The home page: this browser's campaigns, a new one, or a demo."""

from contextlib import suppress
from functools import partial
from typing import Any

from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaigns.core.access import visits
from campaigns.core.access.hosts import is_host
from campaigns.core.access.responses import refusing, show
from campaigns.core.actions.view import INVALID
from campaigns.core.game_api.game import GAMES
from campaigns.core.state.cache import table_of
from campaigns.models import Seat
from campaigns.setup.deleting import expire_demos
from campaigns.setup.forms import CampaignForm, HostForm
from campaigns.setup.founding import found_campaign, found_demo
from campaigns.setup.hosting import NOT_THE_HOST, found_once, is_shut_out, passes, refuse_the_shut_out
from campaigns.transfer.notes.one_shots import found_one_shot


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
    seats = [_described(seat) for seat in reversed(visits.held_seats(request.session))]
    context = {"form": form, "games": GAMES.values(), "seats": seats, "why_not": is_shut_out(request) and NOT_THE_HOST}
    return show(request, "views/home.html", context, INVALID if form.is_bound else 200)


def _described(seat: Seat) -> dict[str, Any]:
    hunters = visits.hunters_of(seat, table_of(seat.campaign)) if seat.role == Seat.Role.PLAYER else []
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
        return show(request, "setup/password.html", {"form": HostForm(trusted=False)}, 403)
    if not passes(request, form):
        return show(request, "setup/password.html", {"form": form}, 403)
    if one_shot := "one-shot" in request.GET and GAMES[game].one_shot:
        return found_once(request, partial(found_one_shot, GAMES[game], one_shot))
    return found_once(request, partial(found_demo, GAMES[game], seated=False))
