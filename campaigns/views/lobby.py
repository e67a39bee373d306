"""Joining a campaign: taking a free hunter, making one, or asking for one's own back."""

from dataclasses import dataclass

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import access, throttle
from campaigns.access import Visit
from campaigns.actions.roster import add_hunter
from campaigns.errors import Forbidden, Refusal
from campaigns.founding import add_seat
from campaigns.journal.transaction import changing
from campaigns.keys import fingerprint, new_key
from campaigns.limits import DRAFT_BYTES
from campaigns.models import Campaign, Seat, StoredPiece
from campaigns.pieces import GM_ONLY, Hunter, Prompt
from campaigns.table import Table, table_of
from campaigns.views.acting import INVALID
from campaigns.views.seated import go_to, is_htmx, refusing, seated, show

NO_INVITE = "This invite is closed or has been replaced. Ask your GM for a fresh one."


@dataclass
class Guest:
    """Someone with an invite to a campaign, a player's seat in it, or both."""

    request: HttpRequest
    table: Table
    seat: Seat | None
    invited: bool

    @classmethod
    def of(cls, request: HttpRequest, campaign_key: str) -> "Guest":
        if campaign := Campaign.objects.filter(key=campaign_key).first():
            seats = access.held_seats(request.session, campaign=campaign, role=Seat.Role.PLAYER)
            invited = access.is_invited(request.session, campaign)
            if seats or invited:
                acts = request.method == "POST" and "preview" not in request.GET
                (throttle.count_action if acts else throttle.count_read)(f"guests of {campaign.key}")
                return cls(request, table_of(campaign), seats[-1] if seats else None, invited)
        raise Http404(NO_INVITE)

    def seated(self) -> Seat:
        """Call inside a change, and `access.hold` the seat after it."""
        return self.seat or add_seat(self.table.campaign_id, Seat.Role.PLAYER)

    def named_hunter(self, table: Table) -> Hunter:
        hunter = table.find(Hunter, self.request.POST.get("hunter", ""))
        if not hunter or hunter.retired:
            raise Refusal("That hunter is no longer at this table.")
        return hunter


@require_safe
@refusing
def join(request: HttpRequest, secret: str) -> HttpResponse:
    campaign = Campaign.objects.filter(Q(invite=secret) | Q(shown_invite=secret)).first()
    if not campaign:
        raise Http404(NO_INVITE)
    access.accept_invite(request.session, campaign, secret)
    return redirect("lobby", campaign.key)


@require_safe
@refusing
def lobby(request: HttpRequest, campaign: str) -> HttpResponse:
    guest = Guest.of(request, campaign)
    table, seat_key = guest.table, guest.seat.key if guest.seat else None
    own = [hunter for hunter in table.hunters if hunter.seat == seat_key]
    asked = [table.get(Hunter, one.hunter) for one in table.prompts("return") if one.terms["seat"] == seat_key]
    wanted = request.GET.get("asked")
    if guest.seat and any(hunter.key == wanted for hunter in own):
        return go_to(request, access.hunter_page(guest.seat, str(wanted)))
    if is_htmx(request):
        return HttpResponse(status=204) if asked else go_to(request, request.get_full_path())
    context = {
        "table": table,
        "game": table.game,
        "seat": guest.seat,
        "own": own,
        "asked": asked,
        "refused": wanted and not asked,
        "free": [hunter for hunter in table.hunters if not hunter.seat],
        "taken": [hunter for hunter in table.hunters if hunter.seat not in ("", seat_key)],
    }
    return show(request, "pages/lobby.html", context)


@require_POST
@refusing
def take_hunter(request: HttpRequest, campaign: str) -> HttpResponse:
    guest = Guest.of(request, campaign)
    with changing(guest.table, Seat.Role.PLAYER) as change:
        hunter, seat = guest.named_hunter(change.table), guest.seated()
        if hunter.seat not in ("", seat.key):
            raise Refusal(f"Someone has just taken {hunter.name}. Go back and pick another hunter.")
        change.amend(hunter, seat=seat.key)
    access.hold(request.session, seat)
    return redirect(access.hunter_page(seat, hunter.key))


@require_POST
@refusing
def claim_hunter(request: HttpRequest, campaign: str) -> HttpResponse:
    guest = Guest.of(request, campaign)
    with changing(guest.table, Seat.Role.PLAYER) as change:
        hunter, seat = guest.named_hunter(change.table), guest.seated()
        for earlier in change.table.prompts("return"):
            if earlier.terms["seat"] == seat.key:
                change.amend(earlier, present=False)
        change.put(Prompt(topic="return", hunter=hunter.key, for_gm=True, audience=GM_ONLY, terms={"seat": seat.key}))
    access.hold(request.session, seat)
    return redirect(f"/c/{campaign}/?asked={hunter.key}")


@require_http_methods(["GET", "HEAD", "POST"])
@refusing
def make_own_hunter(request: HttpRequest, campaign: str) -> HttpResponse:
    guest = Guest.of(request, campaign)
    return _make_hunter(request, guest.table, guest)


@require_http_methods(["GET", "HEAD", "POST"])
@seated
def prepare_hunter(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.viewer.is_gm:
        raise Forbidden("Only the GM can prepare hunters for others.")
    return _make_hunter(request, visit.table, visit.seat)


def _make_hunter(request: HttpRequest, table: Table, maker: Guest | Seat) -> HttpResponse:
    """The draft lives in the session, saved at every change, so it outlasts the tab."""
    draft_name = f"draft {table.key} {isinstance(maker, Guest)}"
    form_type = table.game.creation_form
    if request.method != "POST":
        draft = QueryDict(request.session.get(draft_name, ""))
        form = form_type(draft or None)
        form.errors.clear()
    else:
        form = form_type(request.POST)
        if len(encoded := request.POST.urlencode()) <= DRAFT_BYTES:
            request.session[draft_name] = encoded
        if "preview" in request.GET:
            return show(request, "pages/advice.html", {"form": form})
        if form.is_valid():
            key = request.POST.get("request_key", "")
            hunter = Hunter(key=fingerprint(key or new_key()), name=form.cleaned_data["name"], sheet=form.sheet())
            address = seat_new_hunter(request, table, hunter, maker)
            request.session.pop(draft_name, None)
            return redirect(address)
    context = {"table": table, "game": table.game, "form": form, "request_key": new_key()}
    return show(request, "pages/new_hunter.html", context, INVALID if form.errors else 200)


def seat_new_hunter(request: HttpRequest, table: Table, hunter: Hunter, maker: Guest | Seat) -> str:
    """The form's request key gives the hunter's key, so a double tap makes one hunter."""
    with changing(table, Seat.Role.PLAYER) as change:
        seat = maker.seated() if isinstance(maker, Guest) else maker
        if StoredPiece.objects.filter(campaign=table.campaign_id, key=hunter.key).exists():
            made = change.table.find(Hunter, hunter.key)
            if not made or (isinstance(maker, Guest) and made.seat != seat.key):
                raise Refusal("That hunter has been made already. Look for them on the invite page.")
        else:
            add_hunter(change, hunter.model_copy(update={"seat": seat.key if isinstance(maker, Guest) else ""}))
    access.hold(request.session, seat)
    return access.hunter_page(seat, hunter.key) if isinstance(maker, Guest) else seat.page
