"""Who is still to act in this round."""

from typing import NamedTuple

from django.utils.text import get_text_list

from campaigns.core.state.groups import groups_of
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import Viewer

# Past so many letters the names are counted. Each one's own place on the page is marked too.
ROOM_FOR_NAMES = 100


class ToAct(NamedTuple):
    hunters: list[str]
    foes: list[str]

    @property
    def words(self) -> str:
        if len(names := get_text_list([*self.hunters, *self.foes], "and")) <= ROOM_FOR_NAMES:
            return str(names)
        sides = ((len(self.hunters), "hunter"), (len(self.foes), "foe"))
        return " and ".join(f"{count} {noun}{'s' * (count > 1)}" for count, noun in sides if count)


def still_to_act(table: Table, viewer: Viewer) -> ToAct:
    """A group counts as one, until the last of it that stands has acted."""
    stage = table.stage
    if not stage.round:
        return ToAct([], [])
    groups = groups_of(table.foes if viewer.is_gm else table.known_foes, stage)
    hunters = [hunter.name for hunter in table.hunters_tonight if hunter.key not in stage.acted]
    return ToAct(hunters, [group.name for group in groups if group.standing and not group.has_acted])
