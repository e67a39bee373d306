"""What a log entry holds beside its heading."""

from typing import Annotated, Any

from pydantic import StringConstraints
from typing_extensions import TypedDict

from campaigns.core.util.keys import Key
from campaigns.rules.documents import PROSE_LENGTH, OpenDict, Prose
from campaigns.rules.judging import Face

Text = Annotated[str, StringConstraints(max_length=2 * PROSE_LENGTH)]


class MessageState(TypedDict):
    shared: bool


class Part(TypedDict):
    """An entry as it stands on the card of another. `journal/bundles.py` keeps it true."""

    key: Key
    text: Text
    # For a roll. Each die is its face, and whether it counts.
    outcome: Text
    label: Text
    dice: list[tuple[Face, bool]]
    lines: list[Text]
    gm_lines: list[Text]
    struck: bool
    undone: bool


class EntryData(OpenDict, total=False):
    """A game may add keys of its own, and types them in its `entry_data_type`."""

    body: Prose
    detail: Text
    # The consequences on the card: for its whole audience, and for the GM alone.
    lines: list[Text]
    gm_lines: list[Text]
    # The flourish that the shared screen plays.
    moment: Text
    # A `Roll` as JSON, which `roll_of` reads.
    roll: dict[str, Any]
    state: MessageState
    # Another entry with which it is undone; and in that one, if it is of another family, each that needs it.
    needs: Key
    needed_by: list[Key]
    # The entry on whose card it stands, and with which it is undone; and in that one, each of them.
    within: Key
    parts: list[Part]
    # The first entry of an import, if this is a later step of it. It has no card, and is undone with that one.
    step_of: Key
    # What the steps that led up to it have as their `step_of`. They have no card, and are undone with it.
    after_steps: Key
    # It changed a roll and left the outcome as it was.
    stays: bool
    # It turned one pass into another; and in an entry that follows from a roll, that any pass would have earned it.
    still_passes: bool
    earned: bool
    # The game session that the start of the next one has ended.
    closes: Key
    # The recap tells it, though not all of its kind.
    told: bool
    # The pages and clues that it has put before its audience.
    about: list[Key]
    undone_by: Text
