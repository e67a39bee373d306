"""Letting people in: the invite, its twin on the screen, and returning players. None of this is logged."""

from django.urls import reverse

from campaigns.actions.base import Action, Panel, action
from campaigns.actions.seats import SeatAction, unseat
from campaigns.addresses import reachable_origins
from campaigns.errors import Refusal
from campaigns.forms.fields import Switch
from campaigns.journal.change import Change
from campaigns.keys import new_secret
from campaigns.models import Campaign, Seat
from campaigns.notices import Button, Notice, hunter_name, presents
from campaigns.pieces import Hunter, Prompt
from campaigns.table import Table
from campaigns.viewers import Viewer

INVITE = Button("Invite", "invite")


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
            raise Refusal("Phones cannot reach this address. Start the server again with --lan.")
        self.update_campaign(shown_invite=secret)
        change.amend(self.table.room, invite_address=secret and origins[0] + reverse("join", args=[secret]))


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
