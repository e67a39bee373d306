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
    """A page that has `held` the right hash gets no regions. A poll's hash goes on, to say who is connected.

    The log is read with no lock, so the revision is read again afterwards. If it has moved, so does the visit.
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
    """Found through the seat, so that one which was revoked meanwhile sees nothing that came after."""
    if (now := seat_with_campaign(seat.key)) and now.secret == seat.secret:
        return now.campaign
    raise Http404(NO_SEAT)
