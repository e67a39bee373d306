"""The database's rows: campaigns, seats, stored pieces, the log's entries and effects, and the casebook's index."""

from campaigns.models.campaign import Campaign, StoredPiece
from campaigns.models.entry import Effect, Entry, Receipt
from campaigns.models.listing import Listing, Reading, Tie
from campaigns.models.seat import Departure, ScreenCode, Seat

__all__ = [
    "Campaign",
    "Departure",
    "Effect",
    "Entry",
    "Listing",
    "Reading",
    "Receipt",
    "ScreenCode",
    "Seat",
    "StoredPiece",
    "Tie",
]
