"""A campaign's links, for the command line."""

from typing import Any

from django.conf import settings
from django.urls import reverse

from campaigns.core.access.visits import hunters_of
from campaigns.core.state.cache import table_of
from campaigns.core.util.folding import folded
from campaigns.models import Campaign, Seat
from campaigns.models.campaign import UNFINISHED


def find_campaigns(key_or_name: str) -> list[Campaign]:
    campaigns = Campaign.objects.exclude(game=UNFINISHED).order_by("id")
    return [one for one in campaigns if key_or_name == one.key or folded(key_or_name) in folded(one.name)]


def seat_paths(campaign: Campaign) -> dict[str, Any]:
    seats = list(campaign.seats.order_by("id"))
    paths = {role: [seat.link for seat in seats if seat.role == role] for role in Seat.Role.values}
    return {"gm": paths["gm"][0], "screen": paths["screen"][0], "players": paths["player"]}


def describe_links(campaign: Campaign) -> str:
    table, origin = table_of(campaign), settings.ADDRESSES.public or settings.ADDRESSES.local
    rows = [
        (" and ".join(hunter.name for hunter in hunters_of(seat, table)) or seat.get_role_display(), seat.link)
        for seat in campaign.seats.order_by("role", "id")
    ]
    if campaign.invite:
        rows.append(("Invite", reverse("join", args=[campaign.invite])))
    lines = [f"{campaign.name} ({table.game.name}, key {campaign.key})"]
    lines += [f"  {label:<20} {origin}{path}" for label, path in rows]
    # People chose these names, so none of their control characters may reach the terminal.
    return "\n".join("".join(letter for letter in line if letter.isprintable()) for line in lines)
