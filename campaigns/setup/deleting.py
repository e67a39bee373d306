"""Deleting a campaign. One short change puts it out of everyone's reach, and its rows then go a few at a time."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.core.access import departures
from campaigns.core.actions.base import Action, action
from campaigns.core.actions.menus import Heading, menu_item
from campaigns.core.forms.fields import NameField
from campaigns.core.journal.change import Change
from campaigns.core.live.checkpoints import checkpoint
from campaigns.core.live.locks import writing_in_turn
from campaigns.core.live.transaction import changing
from campaigns.core.rendering import pictures
from campaigns.core.state.cache import table_of
from campaigns.core.util.folding import folded
from campaigns.models import Campaign, Effect, Entry, Listing, Receipt, Seat, StoredPiece, Tie
from campaigns.models.campaign import UNFINISHED

DEMO_LIFE = timedelta(days=14)
# An import that is still unfinished after this long was killed, and its rows can be deleted.
ABANDONED_AFTER = timedelta(days=1)
ROWS_IN_A_TURN = 100

_sweeper = ThreadPoolExecutor(1, "sweeper")


@action("delete-campaign")
class DeleteCampaign(Action):
    title = "Delete the campaign?"
    intro = (
        "Its hunters, log and pictures go, and only the server’s backups still hold them. "
        "Export it first if you may want it back."
    )
    submit = "Delete for good"
    next_address = "/"
    confirm = NameField("Type the campaign’s name")

    def clean_confirm(self) -> None:
        if folded(self.cleaned_data["confirm"]) != folded(self.table.name):
            raise ValidationError(f"The name is “{self.table.name}”.")

    def perform(self, change: Change) -> None:
        others = Seat.objects.filter(campaign=self.table.campaign_id).exclude(pk=self.visit.seat.pk)
        departures.record(self.table.campaign_id, others, departures.Reason.DELETED)
        departures.record(self.table.campaign_id, [self.visit.seat], departures.Reason.DELETER)
        _mark_as_abandoned(change)


def expire_demos() -> None:
    """Deletes old demos that nobody has used. Any change would have raised the revision above 0."""
    for campaign in Campaign.objects.filter(expires=True, revision=0, created__lt=timezone.now() - DEMO_LIFE)[:20]:
        with changing(table_of(campaign), Seat.Role.GM) as change:
            if not change.before.revision:
                _mark_as_abandoned(change)


def _mark_as_abandoned(change: Change) -> None:
    """Makes the campaign look like an abandoned import, which nobody can find and the next sweep deletes."""
    Seat.objects.filter(campaign=change.table.campaign_id).delete()
    Campaign.objects.filter(pk=change.table.campaign_id).update(
        game=UNFINISHED, created=timezone.now() - ABANDONED_AFTER, invite="", shown_invite=""
    )
    change.seats_changed = True
    transaction.on_commit(sweep_soon)


def sweep_soon() -> None:
    _sweeper.submit(_sweep_in_the_background)


def _sweep_in_the_background() -> None:
    # On a full disk even deleting may fail. The next sweep then carries on.
    with suppress(DatabaseError):
        sweep()
    connection.close()


def sweep() -> None:
    for campaign in Campaign.objects.filter(game=UNFINISHED, created__lte=timezone.now() - ABANDONED_AFTER):
        discard(campaign)


def discard(campaign: Campaign) -> None:
    pictures.delete_all(campaign.key)
    for model in (Effect, Entry, Receipt, Tie, Listing, StoredPiece):
        _delete_in_turns(model.objects.filter(campaign=campaign))
    with writing_in_turn():
        Campaign.objects.filter(pk=campaign.pk).delete()


def _delete_in_turns(rows: QuerySet[Any]) -> None:
    while batch := list(rows.values_list("pk", flat=True)[:ROWS_IN_A_TURN]):
        with writing_in_turn():
            rows.model.objects.filter(pk__in=batch).only("pk").delete()
        checkpoint()


menu_item(Heading.KEEPING, "Delete…", "close", action="delete-campaign", order=90)
