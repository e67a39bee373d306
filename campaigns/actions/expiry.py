"""Deleting the demos that nobody has used."""

from datetime import timedelta

from django.utils import timezone

from campaigns.live.transaction import changing
from campaigns.models import Campaign, Seat
from campaigns.seating.founding import delete_campaign
from campaigns.state.cache import table_of

DEMO_LIFE = timedelta(days=14)


def expire_demos() -> None:
    """Only those that are still exactly as they were made: any change raises the revision."""
    for campaign in Campaign.objects.filter(expires=True, revision=0, created__lt=timezone.now() - DEMO_LIFE)[:20]:
        with changing(table_of(campaign), Seat.Role.GM) as change:
            if not change.before.revision:
                delete_campaign(change)
