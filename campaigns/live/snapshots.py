"""A whole page's regions, true at one revision."""

from campaigns.access import Visit, visit_of
from campaigns.live.frames import snapshot
from campaigns.models import Campaign
from campaigns.table import table_of


def current_snapshot(visit: Visit) -> tuple[Visit, str, str]:
    """The log is read with no lock, so the revision is read again afterwards. If it has moved, so does the visit."""
    while True:
        html, digest = snapshot(visit.table, visit.viewer)
        campaign = Campaign.objects.get(pk=visit.table.campaign_id)
        if campaign.revision == visit.table.revision:
            return visit, html, digest
        visit = visit_of(visit.seat, visit.viewer.hunter, visit.viewer.page == "overlay", table_of(campaign))
