"""The database's rows: campaigns, seats, stored pieces, and the log's entries and effects.
It may import `basics` and `rules`."""

from campaigns.models.campaign import Campaign, StoredPiece
from campaigns.models.entry import Effect, Entry, Receipt
from campaigns.models.seat import Departure, ScreenCode, Seat

__all__ = ["Campaign", "Departure", "Effect", "Entry", "Receipt", "ScreenCode", "Seat", "StoredPiece"]
