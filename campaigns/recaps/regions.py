"""The last night's story, on the live pages."""

from campaigns.core.index.reader import Reader
from campaigns.core.live.regions import Context, region
from campaigns.core.rendering.prose import draw_prose
from campaigns.core.state.pieces import GameSession
from campaigns.core.state.table import ANY_ENTRY, LOG, Table
from campaigns.core.state.viewers import Viewer
from campaigns.recaps import story
from campaigns.recaps.own_story import own_story


@region("recaps/regions/previously.html", "player")
@region("recaps/regions/tv/previously.html", "screen")
def previously(table: Table, viewer: Viewer) -> Context:
    """The story is drawn again whenever the log changes, so that undone entries leave it."""
    if not (session := table.shown_recap):
        return {}
    table.reads.update((LOG, ANY_ENTRY))
    reader = Reader(table, viewer)
    told = {"words": draw_prose(reader, session.words), "story": draw_prose(reader, own_story(table, session))}
    return {"session": session, "lines": [] if session.story else story.previously(table, session)} | told


@region("recaps/regions/parting.html", "player")
def parting(table: Table, viewer: Viewer) -> Context:
    sessions = () if table.stage.session else table.all(GameSession)
    return {"ended": sessions[-1]} if sessions else {}
