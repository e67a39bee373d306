"""A chapter is the stretch of play between the start or end of one scene or game session and the next."""

from campaigns.core.journal import topics
from campaigns.core.journal.change import Change
from campaigns.core.journal.lapses import lapsed_prompts
from campaigns.core.state.pieces import Showing
from campaigns.core.state.roll_record import Roll
from campaigns.core.state.table import Table
from campaigns.models import Entry


def turn_chapter(change: Change, *, closing: bool) -> None:
    """Starts a new chapter as part of the current entry, and takes down whatever was shown.

    If a scene or a session is `closing`, the calls that still wait are cancelled.
    """
    change.set(change.table.stage, "chapter", change.current.key)
    for showing in change.table.all(Showing):
        change.remove(showing)
    for prompt in lapsed_prompts(change.table):
        change.remove(prompt)
    if closing and (calls := change.table.prompts(topics.CALL)):
        change.say("The calls that waited are off")
        for call in calls:
            change.remove(call)


def is_of_this_chapter(table: Table, entry: Entry, roll: Roll) -> bool:
    if table.stage.chapter:
        return roll.chapter == table.stage.chapter
    # Data of format version 1 has no chapters, so compare the session and the scene.
    return (entry.session, entry.scene) == (table.stage.session, table.scene.title if table.scene else "")
