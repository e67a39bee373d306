"""The portraits that `draw_face` refers to."""

from campaigns.core.live.regions import Context, region
from campaigns.core.state.pieces import Foe, Page
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import EVERYONE, Viewer

# Of the pages and of the foes on the stage. Any others have their initial.
MOST_FACES = 24


def _known_faces(pages: list[Page]) -> list[tuple[str, str]]:
    return [(page.key, page.picture) for page in pages if page.picture and page.is_known_to(EVERYONE)][-MOST_FACES:]


@region("views/regions/faces.html", "gm", "player", "screen", "overlay", pure=True)
def faces(table: Table, viewer: Viewer) -> Context:
    hunters = [(hunter.key, hunter.picture) for hunter in table.hunters if hunter.picture]
    cast = table.worked_out(Page, "faces", lambda: _known_faces(table.on_stage(Page)))
    foes = table.worked_out(Foe, "faces", lambda: _known_faces([*table.foes]))
    return {"faces": [*hunters, *cast, *foes]}
