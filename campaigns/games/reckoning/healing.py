"""The healing at the start of a game session."""

from campaigns.forms.fields import Switch
from campaigns.games.base import Fields, Picks
from campaigns.games.reckoning.tracks import change_track, marks
from campaigns.journal.change import Change
from campaigns.pieces import Hunter
from campaigns.rules.reckoning.damage import session_healing
from campaigns.rules.reckoning.sheet import Sheet
from campaigns.table import Table


def ambition_fields(table: Table) -> Fields:
    return {
        f"ambition_{one.key}": Switch(
            f"{one.name} acted on their Ambition", one.sheet.ambition, initial=one.sheet.ambition_met
        )
        for one in table.hunters
    }


def _amounts(hunter: Hunter[Sheet], values: Picks) -> dict[str, tuple[int, int]]:
    rated = hunter.sheet.attributes
    return session_healing(rated["Stamina"], rated["Composure"], rated["Resolve"], values[f"ambition_{hunter.key}"])


def _mended(hunter: Hunter[Sheet], values: Picks) -> list[str]:
    tracks = hunter.sheet.tracks
    healed = {name: tracks[name].healed(*amounts) for name, amounts in _amounts(hunter, values).items()}
    return [
        f"{name.capitalize()} {marks(tracks[name])} → {marks(new)}"
        for name, new in healed.items()
        if new != tracks[name]
    ]


def describe(hunter: Hunter[Sheet], values: Picks) -> str:
    return f"{hunter.name}: {'; '.join(_mended(hunter, values)) or 'nothing heals'}"


def heal(change: Change, hunter: Hunter[Sheet], values: Picks) -> None:
    """The whole amounts are stored, even if less is marked, so that restoring an old wound replays rightly."""
    if _mended(hunter, values):
        change.say(describe(hunter, values))
    for name, amounts in _amounts(hunter, values).items():
        change_track(change, hunter, name, "healed", *amounts)
    change.set(hunter, "sheet.ambition_met", False)
