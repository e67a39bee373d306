"""One change, from taking the campaign's lock to telling every screen."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from threading import Lock

from django.conf import settings
from django.db import connection, transaction

from campaigns.basics.keys import new_key
from campaigns.basics.refusals import Refusal
from campaigns.journal.change import Change
from campaigns.live import relay
from campaigns.live.deltas import delta_of
from campaigns.live.frames import draw_everything, frames_for, viewers_of
from campaigns.models import Campaign
from campaigns.models.quick import raise_revision
from campaigns.state.cache import table_of, tables
from campaigns.state.table import Table

_turns = [Lock() for _ in range(64)]


def _turn_of(campaign_id: int) -> Lock:
    """Queueing keeps this process's news in order, and spares SQLite's one writer its sleepy retries."""
    return _turns[0 if connection.vendor == "sqlite" else campaign_id % len(_turns)]


@contextmanager
def writing_in_turn() -> Iterator[None]:
    """A transaction that changes no table."""
    with _turn_of(0), transaction.atomic():
        yield


@contextmanager
def changing(seen: Table, by: str, request_key: str = "") -> Iterator[Change]:
    """The change starts from `seen` or, if someone else got in first, from the table as they left it."""
    stamp = new_key()
    draw_everything(seen)  # on a table that has just been read this is slow, and others need not wait for it
    with _turn_of(seen.campaign_id):
        with transaction.atomic():
            before = _lock(seen, stamp)
            draw_everything(before)
            change = Change(before, by, request_key)
            yield change
            change.save()
            frames = frames_for(change)
            _store_stamps(change, stamp, frames)
        frames[relay.STAMP] = stamp
        if settings.REDIS_URL:
            frames[relay.DELTA] = delta_of(change)
        tables.put(seen.key, change.table)
        relay.send_news(seen.key, change.table.revision, frames, recheck=change.seats_changed)


def _store_stamps(change: Change, stamp: str, told: Collection[str]) -> None:
    before, table = change.before.stamps, change.table
    table.stamps = before.after(stamp, (viewer.label for viewer in viewers_of(table)), told)
    if table.stamps.older != before.older:
        Campaign.objects.filter(pk=table.campaign_id).update(older_stamps=table.stamps.older)


def _lock(seen: Table, stamp: str) -> Table:
    """Raising the revision takes the lock, and in the usual case proves that `seen` is current too."""
    if raise_revision(seen.campaign_id, seen.revision, stamp):
        return seen
    campaign = Campaign.objects.select_for_update().filter(pk=seen.campaign_id).first()
    if not campaign:
        raise Refusal("This campaign has been deleted.")
    table = table_of(campaign)
    raise_revision(table.campaign_id, table.revision, stamp)
    return table
