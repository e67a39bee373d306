"""How the things that wait are put to people: on a player's page, in the GM's inbox and on the screen."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from campaigns.state.pieces import Hunter, Prompt
from campaigns.state.viewers import Viewer

if TYPE_CHECKING:
    from campaigns.state.table import Table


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


class Notice(NamedTuple):
    title: str
    detail: str = ""
    buttons: Sequence[Button] = ()
    icon: str = "candle"
    urgent: bool = False
    key: str = ""
    # What the whole table is told if it is dismissed. Otherwise only whoever dismisses it knows.
    when_dismissed: str = ""


Presenter = Callable[["Table", Prompt, Viewer], Notice | None]
PRESENTERS: dict[str, Presenter] = {}


def presents(topic: str) -> Callable[[Presenter], Presenter]:
    def register(presenter: Presenter) -> Presenter:
        PRESENTERS[topic] = presenter
        return presenter

    return register


def notice_of(table: "Table", prompt: Prompt, viewer: Viewer) -> Notice | None:
    notice = PRESENTERS[prompt.topic](table, prompt, viewer)
    return notice and notice._replace(key=prompt.key)


def hunter_name(table: "Table", prompt: Prompt) -> str:
    return table.get(Hunter, prompt.hunter).name


def dismissal(prompt: Prompt, label: str = "Dismiss") -> Button:
    return Button(label, "dismiss", {"prompt": prompt.key}, style="quiet")
