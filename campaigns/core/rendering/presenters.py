"""How a prompt is put to people: on a player's page, in the GM's inbox and on the screen."""

from collections.abc import Callable

from campaigns.core.journal.lapses import has_lapsed
from campaigns.core.state.notices import Notice
from campaigns.core.state.pieces import Hunter
from campaigns.core.state.prompts import Prompt
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import Viewer
from campaigns.core.util.registry import Registry

Presenter = Callable[[Table, Prompt, Viewer], Notice | None]
PRESENTERS: Registry[str, Presenter] = Registry("presenter of the topic")
# `@presents(TOPIC)` declares how a prompt of that topic is put into words.
presents = PRESENTERS.decorator


def notice_of(table: Table, prompt: Prompt, viewer: Viewer) -> Notice | None:
    notice = None if has_lapsed(table, prompt) else PRESENTERS[prompt.topic](table, prompt, viewer)
    return notice and notice._replace(key=prompt.key)


def hunter_name(table: Table, prompt: Prompt) -> str:
    return table.get(Hunter, prompt.hunter).name
