"""What any pass earns, such as a clue or a hit, stays when one pass is corrected into another."""

from campaigns.core.journal import kinds
from campaigns.core.journal.change import Change
from campaigns.core.journal.draft import Draft
from campaigns.core.journal.replay import family_of
from campaigns.models import Entry


def rest_on_the_pass(change: Change) -> None:
    """Makes the current entry stand for as long as its roll passes, whichever corrections are made or undone."""
    entry = change.current
    entry.note("earned", True)
    if change.entry(entry.parent).is_version:
        results = [one for one in family_of(change, entry.family) if one.is_result and not one.void]
        entry.parent = [one for one in results if "still_passes" not in one.data][-1].key


def lost_to_a_new_result(draft: Draft, family: str, *, still_passes: bool) -> list[Entry]:
    """The entries that have followed from a roll, and that a new result would take back."""
    kept, lost = set(), []
    for entry in family_of(draft, family):
        if still_passes and ("earned" in entry.data or entry.parent in kept):
            kept.add(entry.key)
        elif not (entry.is_struck or entry.is_version or entry.kind == kinds.DISMISSAL):
            lost.append(entry)
    return lost
