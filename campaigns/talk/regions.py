"""The parts of the talk line that follow the table."""

from campaigns.core.journal import topics
from campaigns.core.live.regions import Context, region
from campaigns.core.state.crowded_stage import MOST_OF_A_KIND
from campaigns.core.state.pieces import Foe, Page
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import Viewer
from campaigns.talk.unread import read_button, unread_lines


def _speakers(pages: list[Page]) -> list[tuple[str, str]]:
    return [(page.key, page.name) for page in pages if not page.copy_of][-MOST_OF_A_KIND:]


@region("talk/regions/voices.html", "gm", pure=True)
def voices(table: Table, viewer: Viewer) -> Context:
    people = table.worked_out(
        Page, "voices", lambda: _speakers([p for p in table.on_stage(Page) if p.sort == "person"])
    )
    foes = table.worked_out(Foe, "voices", lambda: _speakers([*table.foes]))
    return {"speakers": [*people, *foes], "hunters": [(hunter.key, hunter.name) for hunter in table.hunters]}


@region("talk/regions/secret_reply.html", "player", personal=True, pure=True)
def secret_reply(table: Table, viewer: Viewer) -> Context:
    if not (lines := unread_lines(table, topics.LINE_FOR_A_PLAYER, viewer.hunter)):
        return {}
    return {"newest": lines[-1].key, "read": read_button(lines[-1])}
