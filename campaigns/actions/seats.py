"""Links and seats. None of this is logged or undoable."""

from typing import NamedTuple

from campaigns import access
from campaigns.actions.base import Action, Panel, action
from campaigns.actions.roster import seat_name
from campaigns.addresses import qr_code, reachable_origins, share_origin
from campaigns.errors import AlreadyDone, Refusal
from campaigns.founding import add_seat
from campaigns.journal.change import Change
from campaigns.keys import is_key, new_secret
from campaigns.models import Campaign, Seat
from campaigns.notices import Button
from campaigns.pieces import Hunter

SEATS = Button("Seats", "seats")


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
