"""What a log entry holds beside its heading."""

from typing import Annotated, Any

from pydantic import StringConstraints
from typing_extensions import TypedDict

from campaigns.basics.keys import Key
from campaigns.rules.documents import PROSE_LENGTH, OpenDict, Prose

Text = Annotated[str, StringConstraints(max_length=2 * PROSE_LENGTH)]


class MessageState(TypedDict):
    shared: bool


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
    # Another entry of its family with which it is undone.
    needs: Key
    # It changed a roll and left the outcome as it was.
    stays: bool
    # The recap tells it, though not all of its kind.
    told: bool
    # The pages and clues that it has put before its audience.
    about: list[Key]
    undone_by: Text
