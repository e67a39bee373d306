from campaigns.models.campaign import Campaign, StoredPiece
from campaigns.models.entry import Effect, Entry, Receipt
from campaigns.models.seat import Departure, ScreenCode, Seat

__all__ = ["Campaign", "Departure", "Effect", "Entry", "Receipt", "ScreenCode", "Seat", "StoredPiece"]
