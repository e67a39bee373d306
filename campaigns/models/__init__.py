from campaigns.models.campaign import Campaign, StoredPiece
from campaigns.models.log import Effect, Entry
from campaigns.models.seat import ScreenCode, Seat

__all__ = ["Campaign", "Effect", "Entry", "ScreenCode", "Seat", "StoredPiece"]
