"""Darkreach's own kinds of log entry."""

from campaigns.core.journal.kinds import EntryKind, Group, Told
from campaigns.core.state.viewers import EVERYONE, ITS_ROLLS

OPPORTUNITY_TAKEN = EntryKind("opportunity", "Opportunity", Group.ROLLS, audience=ITS_ROLLS)
INTRUDED = EntryKind(
    "intrusion",
    "intrusion",
    Group.TRACKERS,
    audience=EVERYONE,
    told=Told.ALWAYS,
    announced=True,
    moment_title="Intrusion",
)
