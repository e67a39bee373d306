"""How a prompt is put to people: on a player's page, in the GM's inbox and on the screen."""

from collections.abc import Callable

from campaigns.basics.registry import Registry
from campaigns.journal.lapses import has_lapsed
from campaigns.state.notices import Notice
from campaigns.state.pieces import Hunter
from campaigns.state.prompts import Prompt
from campaigns.state.table import Table
from campaigns.state.viewers import Viewer

Presenter = Callable[[Table, Prompt, Viewer], Notice | None]
PRESENTERS: Registry[str, Presenter] = Registry("presenter of the topic")


def presents(topic: str) -> Callable[[Presenter], Presenter]:
    def register(presenter: Presenter) -> Presenter:
        PRESENTERS.declare(topic, presenter)
        return presenter

    return register


def notice_of(table: Table, prompt: Prompt, viewer: Viewer) -> Notice | None:
    notice = None if has_lapsed(table, prompt) else PRESENTERS[prompt.topic](table, prompt, viewer)
    return notice and notice._replace(key=prompt.key)


def hunter_name(table: Table, prompt: Prompt) -> str:
    return table.get(Hunter, prompt.hunter).name
