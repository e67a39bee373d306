"""Who is still to act in this round."""

from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import ngettext

from campaigns.core.state.groups import groups_of
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import Viewer

# Names that take more letters than this are replaced by a count. Each one's own row still shows that it is due.
ROOM_FOR_NAMES = 100


class ToAct(NamedTuple):
    hunters: list[str]
    foes: list[str]

    @property
    def words(self) -> str:
        if len(names := get_text_list([*self.hunters, *self.foes], "and")) <= ROOM_FOR_NAMES:
            return str(names)
        sides = (
            (ngettext("{count} hunter", "{count} hunters", len(self.hunters)), len(self.hunters)),
            (ngettext("{count} foe", "{count} foes", len(self.foes)), len(self.foes)),
        )
        return " and ".join(words.format(count=count) for words, count in sides if count)


def still_to_act(table: Table, viewer: Viewer) -> ToAct:
    """A group is listed once, until every member that is not down has acted."""
    stage = table.stage
    if not stage.round:
        return ToAct([], [])
    groups = groups_of(table.foes if viewer.is_gm else table.known_foes, stage)
    hunters = [hunter.name for hunter in table.hunters_tonight if hunter.key not in stage.acted]
    return ToAct(hunters, [group.name for group in groups if group.standing and not group.has_acted])
