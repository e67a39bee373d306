"""Finding the campaign that a command's argument names."""

from django.core.management.base import CommandError

from campaigns.core.util.folding import folded
from campaigns.models import Campaign
from campaigns.seats.link_list import find_campaigns
from campaigns.transfer.reading import printable, quoted

MOST_LISTED = 8


def one_campaign(key_or_name: str, how_to_name: str, game_key: str = "") -> Campaign:
    """Prefers a whole name to part of one, and then a campaign of the wanted game to any other."""
    found = find_campaigns(key_or_name)
    for spelled in (folded, str.casefold):
        found = [one for one in found if spelled(key_or_name) in (one.key, spelled(one.name))] or found
    found = [one for one in found if one.game == game_key] or found
    if len(found) == 1:
        return found[0]
    if not found:
        cause = f"No campaign matches {quoted(key_or_name)}." if key_or_name else "There are no campaigns yet."
        raise CommandError(printable(cause))
    listed = ", ".join(f"{one.name} ({one.key})" for one in found[:MOST_LISTED])
    if len(found) > MOST_LISTED:
        listed += ", …"
    raise CommandError(printable(f"That could be {len(found):,} campaigns. {how_to_name}: {listed}"))
