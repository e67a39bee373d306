"""Links and seats. None of this is logged or undoable."""

from datetime import timedelta
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from campaigns import access, throttle
from campaigns.actions.base import Action, Panel, action
from campaigns.actions.roster import seat_name
from campaigns.addresses import qr_code, reachable_origins, share_origin
from campaigns.errors import AlreadyDone, Refusal
from campaigns.forms.fields import NameField, Switch, Words
from campaigns.founding import add_seat, delete_campaign
from campaigns.journal.change import Change
from campaigns.keys import is_key, new_secret
from campaigns.models import Campaign, ScreenCode, Seat
from campaigns.notices import Button, Notice, hunter_name, presents
from campaigns.pieces import Hunter, Prompt
from campaigns.table import Table
from campaigns.viewers import Viewer

CODE_LIFE = timedelta(minutes=10)
SEATS = Button("Seats", "seats")
INVITE = Button("Invite", "invite")


class Link(NamedTuple):
    address: str
    qr: str


class SeatAction(Action):
    def links(self, path: str) -> list[Link]:
        """With both a public address and --lan there are two: one for far away, one for the room."""
        origins = reachable_origins(self.request)
        return [Link(one + path, qr_code(one + path)) for one in origins] or [
            Link(share_origin(self.request) + path, "")
        ]

    def named_seat(self) -> Seat:
        key = self.args.get("seat", "")
        if seat := is_key(key) and Seat.objects.filter(campaign=self.table.campaign_id, key=key).first():
            return seat
        raise AlreadyDone("That seat is gone.")

    def update_campaign(self, **fields: str) -> None:
        Campaign.objects.filter(pk=self.table.campaign_id).update(**fields)


@action("invite")
class Invite(SeatAction, Panel):
    template = "dialogs/invite.html"
    title = "Invite players"

    def prepare(self) -> None:
        secret = Campaign.objects.get(pk=self.table.campaign_id).invite
        self.invites = self.links(reverse("join", args=[secret])) if secret else []


@action("renew-invite")
class RenewInvite(SeatAction):
    title = "The invite"
    next_dialog = INVITE
    closed = Switch("Closed", "Nobody new can join")

    def perform(self, change: Change) -> None:
        self.update_campaign(invite="" if self.cleaned_data["closed"] else new_secret(), shown_invite="")
        change.amend(self.table.room, invite_address="")


@action("show-invite")
class ShowInvite(SeatAction):
    """The screen's invite is one of its own, so a photo of the TV is worthless once it is taken down."""

    title = "The QR code on the screen"
    shown = Switch("Show it")

    def perform(self, change: Change) -> None:
        secret = new_secret() if self.cleaned_data["shown"] else ""
        origins = reachable_origins(self.request)
        if secret and not origins:
            raise Refusal("Phones cannot reach this address. Start the server with “darkreach serve --lan”.")
        self.update_campaign(shown_invite=secret)
        change.amend(self.table.room, invite_address=secret and origins[0] + reverse("join", args=[secret]))


@action("seats")
class Seats(Panel):
    template = "dialogs/seats.html"
    title = "Seats and links"

    def prepare(self) -> None:
        seats = Seat.objects.filter(campaign=self.table.campaign_id).order_by("role", "id")
        self.seats = [(seat, self._name(seat)) for seat in seats]

    def _name(self, seat: Seat) -> str:
        if seat.role == Seat.Role.PLAYER:
            return seat_name(seat, self.table)
        return "You, the GM" if seat == self.visit.seat else "Another GM" if seat.role == "gm" else "The shared screen"


@action("link", players=True)
class ShowLink(SeatAction, Panel):
    """A seat's own link or, for the GM, any seat's."""

    template = "dialogs/link.html"

    def prepare(self) -> None:
        self.seat = self._seat()
        self.title = "Your link" if self.seat == self.visit.seat else f"Link: {self.seat.get_role_display()}"
        self.seat_links = self.links(self.seat.link)

    def _seat(self) -> Seat:
        if self.visit.is_gm and "seat" in self.args:
            return self.named_seat()
        if not (self.visit.is_gm and self.visit.viewer.hunter):
            return self.visit.seat
        # On a hunter's page the GM means that hunter's link, and may well show its QR code to a player.
        if seat := Seat.objects.filter(key=self.hunter.seat).first():
            return seat
        raise Refusal(f"Nobody plays {self.hunter.name} yet. Share the invite, and a player can take this hunter.")


@action("renew-seat")
class RenewSeat(SeatAction):
    title = submit = "Make a fresh link"

    def perform(self, change: Change) -> None:
        seat = self.named_seat()
        seat.secret = new_secret()
        seat.save()
        if seat == self.visit.seat:
            access.hold(self.request.session, seat)
            # The sockets are about to prove their seat from the stored session.
            self.request.session.save()
        change.seats_changed = True
        self.next_dialog = SEATS if "closing" in self.args else Button("Link", "link", {"seat": seat.key})


@action("remove-seat")
class RemoveSeat(SeatAction):
    title = "Remove this seat?"
    intro = "Its link stops working and its pages close. Its hunters stay, free for someone to take."
    submit = "Remove seat"
    next_dialog = SEATS

    def perform(self, change: Change) -> None:
        seat = self.named_seat()
        if seat == self.visit.seat or seat.role == Seat.Role.SCREEN:
            raise Refusal("That seat cannot be removed. Make a fresh link for it instead.")
        unseat(change, seat, heir="")


def unseat(change: Change, seat: Seat, heir: str) -> None:
    for hunter in change.table.all(Hunter):
        if hunter.seat == seat.key:
            change.amend(hunter, seat=heir)
    for prompt in change.table.prompts("return"):
        if prompt.terms["seat"] == seat.key:
            change.amend(prompt, present=False)
    seat.delete()
    change.seats_changed = True


@action("add-gm")
class AddGM(SeatAction):
    title = submit = "Add a second GM"

    def perform(self, change: Change) -> None:
        self.next_dialog = Button("Link", "link", {"seat": add_seat(self.table.campaign_id, Seat.Role.GM).key})


@presents("return")
def _returning_player(table: Table, prompt: Prompt, viewer: Viewer) -> Notice:
    refuse = Button("Refuse", "let-in", {"prompt": prompt.key}, style="quiet")
    accept = Button("Let them in", "let-in", {"prompt": prompt.key, "allowed": 1}, style="ember")
    detail = f"Their page shows the code {prompt.terms['seat'][:4]}. The old link will stop working."
    return Notice(f"Someone says they play {hunter_name(table, prompt)}", detail, [refuse, accept], "people", True)


@action("let-in")
class LetIn(Action):
    title = "A returning player"
    allowed = Switch("Let them in")

    def perform(self, change: Change) -> None:
        prompt = self.prompt("return")
        change.amend(prompt, present=False)
        if self.cleaned_data["allowed"]:
            hunter, heir = self.table.get(Hunter, prompt.hunter), prompt.terms["seat"]
            for lost in Seat.objects.filter(key=hunter.seat).exclude(key=heir):
                unseat(change, lost, heir)
            change.amend(hunter, seat=heir)
        elif all(hunter.seat != prompt.terms["seat"] for hunter in self.table.all(Hunter)):
            # Asking gave them a seat, which would outlast the invite.
            for refused in Seat.objects.filter(key=prompt.terms["seat"]):
                unseat(change, refused, heir="")


@action("add-tv")
class AddTV(Action):
    title = "Add a TV"
    submit = "Show the table there"
    code = Words("The code on the TV", 20, required=True)

    def prepare(self) -> None:
        self.intro = f"On the TV, open {share_origin(self.request)}/tv and read the code."

    def clean_code(self) -> ScreenCode:
        throttle.count_guess(self.visit.seat.key)
        typed = "".join(letter for letter in self.cleaned_data["code"].upper() if letter.isalnum())
        if code := ScreenCode.objects.filter(code=typed, seat=None, created__gt=timezone.now() - CODE_LIFE).first():
            return code
        raise ValidationError("No TV shows that code. A code lasts ten minutes: look at the TV again.")

    def perform(self, change: Change) -> None:
        code = self.cleaned_data["code"]
        code.seat = Seat.objects.get(campaign=self.table.campaign_id, role=Seat.Role.SCREEN)
        code.save()


@action("overlay")
class OverlayLink(Panel):
    template = "dialogs/overlay.html"
    title = "Stream overlay"

    def prepare(self) -> None:
        self.screen = Seat.objects.get(campaign=self.table.campaign_id, role=Seat.Role.SCREEN)
        self.parts = [part for part in self.args.getlist("part") if part in OVERLAY_PARTS] or ["trackers", "log"]
        self.choices = OVERLAY_PARTS
        self.address = f"{share_origin(self.request)}{self.screen.link}?overlay={','.join(self.parts)}"


OVERLAY_PARTS = {
    "trackers": "Trackers",
    "log": "Latest roll",
    "scene": "Scene",
    "party": "Hunters",
    "waiting": "Whom we wait for",
    "foes": "Foes and clocks",
}


@action("delete-campaign")
class DeleteCampaign(Action):
    title = "Delete the campaign?"
    intro = "Its hunters, log and pictures go for good. Export it first if you may want it back."
    submit = "Delete for good"
    next_address = "/"
    confirm = NameField("Type the campaign’s name")

    def clean_confirm(self) -> None:
        if self.cleaned_data["confirm"].casefold().split() != self.table.name.casefold().split():
            raise ValidationError(f"The name is “{self.table.name}”.")

    def perform(self, change: Change) -> None:
        delete_campaign(change)
