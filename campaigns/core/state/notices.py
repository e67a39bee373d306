"""What is put to a person, as plain data: a notice of something that waits, and the buttons that answer it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from campaigns.core.state.prompts import Prompt


class Button(NamedTuple):
    """Does an action at once or, if it `opens`, shows its dialog. `barred` says why it cannot be used."""

    label: str
    action: str
    args: Mapping[str, object] = {}
    hint: str = ""
    opens: bool = False
    style: str = ""
    barred: str = ""
    icon: str = ""
    name: str = ""
    described_by: str = ""
    shortcut: str = ""
    # Every press is sent. Other buttons count a double tap as one press.
    repeats: bool = False


class Notice(NamedTuple):
    title: str
    detail: str = ""
    buttons: Sequence[Button] = ()
    icon: str = "candle"
    urgent: bool = False
    key: str = ""
    # What the whole table is told if it is dismissed. Otherwise only whoever dismisses it knows.
    when_dismissed: str = ""
    # Drawn Markdown, under the detail.
    prose: str = ""
    # For the row that gathers a group's hits: `gist` is one hit in a few words, and `parts` has each hit's notice.
    gist: str = ""
    parts: Sequence["Notice"] = ()


def dismissal(prompt: Prompt, label: str = "Dismiss") -> Button:
    return Button(label, "dismiss", {"prompt": prompt.key}, style="quiet")
