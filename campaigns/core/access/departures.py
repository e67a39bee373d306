"""Whoever loses a seat is told why."""

from collections.abc import Iterable

from django.contrib.sessions.backends.base import SessionBase
from django.http import Http404

from campaigns.models import Campaign, Departure, Seat

Reason = Departure.Reason
_DELETED = ("This campaign has been deleted", "Its GM deleted it, with its hunters and its log.")
_TOLD: dict[str, tuple[str, str]] = {
    Reason.REMOVED: ("Your seat was removed", "The GM removed your seat. To come back, ask them for a fresh invite."),
    Reason.REPLACED: (
        "Your hunter has moved to another device",
        "The GM let someone in as your hunter, so this seat is closed. If that was not you, tell the GM.",
    ),
    Reason.DELETED: _DELETED,
    Reason.DELETER: _DELETED,
    "": ("This link has been replaced", "The GM made a fresh link for your seat. Ask them for it."),
}


class SeatLost(Http404):
    """Raised with no reason when the seat still exists but has a new link."""

    def __init__(self, reason: str = "") -> None:
        self.reason, (self.title, advice) = reason, _TOLD[reason]
        super().__init__(advice)


def record(campaign_id: int, seats: Iterable[Seat], reason: str) -> None:
    key, invite_round = Campaign.objects.values_list("key", "invite_round").get(pk=campaign_id)
    Departure.objects.bulk_create(
        Departure(seat_key=seat.key, campaign_key=key, reason=reason, invite_round=invite_round) for seat in seats
    )


def last_of(session: SessionBase, **filters: str) -> Departure | None:
    """The latest departure among the seats that this browser has held."""
    return Departure.objects.filter(seat_key__in=session.get("seats", {})).filter(**filters).order_by("id").last()


def has_left(seat_key: str) -> bool:
    return Departure.objects.filter(seat_key=seat_key).exists()
