"""A whole page's regions, true at one revision."""

from django.http import Http404

from campaigns.core.access.visits import NO_SEAT, Visit, visit_of
from campaigns.core.live.frames import hash_for, snapshot
from campaigns.core.live.locks import holding_still
from campaigns.core.state.cache import table_of
from campaigns.models import Campaign, Seat
from campaigns.models.raw_sql import seat_with_campaign

TRIES_WITHOUT_LOCK = 2


def current_snapshot(visit: Visit, held: str = "") -> tuple[Visit, str, str]:
    """The visit, its page's regions and its hash. There are no regions if the page already has that hash in `held`.

    A poll adds who is connected to the end of `held`, so only its start is compared. The log is read with no lock, so
    the revision is read again afterwards, and if it has moved the snapshot is made again from the newer table.
    """
    for _ in range(TRIES_WITHOUT_LOCK):
        digest = hash_for(visit.table, visit.viewer)
        html = "" if held.startswith(digest) else snapshot(visit.table, visit.viewer)[0]
        campaign = _campaign_now(visit.seat)
        if campaign.revision == visit.table.revision:
            return visit, html, digest
        visit = _moved_on(visit, campaign)
    # A table this busy might never hold still by itself.
    with holding_still(visit.table.campaign_id):
        visit = _moved_on(visit, _campaign_now(visit.seat))
        return visit, *snapshot(visit.table, visit.viewer)


def _moved_on(visit: Visit, campaign: Campaign) -> Visit:
    return visit_of(visit.seat, visit.viewer.hunter, visit.viewer.page == "overlay", table_of(campaign))


def _campaign_now(seat: Seat) -> Campaign:
    """Finds the campaign through the seat, so that a seat that was revoked meanwhile sees nothing newer."""
    if (now := seat_with_campaign(seat.key)) and now.secret == seat.secret:
        return now.campaign
    raise Http404(NO_SEAT)
