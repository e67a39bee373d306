"""Darkreach's own kinds of log entry."""

from campaigns.journal.kinds import EntryKind, Group, Told
from campaigns.state.viewers import EVERYONE

OPPORTUNITY_TAKEN = EntryKind("opportunity", "Opportunity", Group.ROLLS)
INTRUDED = EntryKind("intrusion", "intrusion", Group.TRACKERS, audience=EVERYONE, told=Told.ALWAYS, announced=True)
