"""The stage on the GM's dashboard: the scene, the trackers, the hunters, the cast, the clocks and the clues."""

from campaigns.casebook import page_buttons
from campaigns.core.index.reader import Reader
from campaigns.core.index.scene_order import next_scene
from campaigns.core.live.regions import Context, region
from campaigns.core.rendering.prose import draw_prose
from campaigns.core.state.crowded_stage import in_view
from campaigns.core.state.groups import foes_in_view
from campaigns.core.state.notices import Button
from campaigns.core.state.pieces import Clock, Clue, Hunter, Page
from campaigns.core.state.sections import SECTIONS
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import Viewer
from campaigns.play.turns import still_to_act
from campaigns.play.waiting import awaited_prompts

# A GM's text with more letters or lines than this is folded, so that the cast stays in view.
FOLDED_TEXT, FOLDED_LINES = 700, 12


@region("play/regions/gm/trackers.html", "gm", pure=True)
def trackers(table: Table, viewer: Viewer) -> Context:
    meters = [(table.tracker(key), most) for key, (_, most) in table.game.trackers.items()]
    return {"meters": meters, "fighting": bool(table.stage.round)} | {tracker.key: tracker for tracker, _ in meters}


@region("play/regions/gm/scene.html", "gm")
def scene(table: Table, viewer: Viewer) -> Context:
    if not (scene := table.scene):
        return {}
    reader = Reader(table, viewer)
    places = [page for page in table.on_stage(Page) if page.sort == "place"]
    return {
        "scene": scene,
        "place": places[-1] if places else None,
        "description": draw_prose(reader, scene.description, home=scene, is_read_out=True),
        "gm_text": draw_prose(reader, scene.notes, home=scene),
        "is_long": len(scene.notes) > FOLDED_TEXT or scene.notes.count("\n") > FOLDED_LINES,
        "show": page_buttons.show_button(table, scene),
    }


@region("play/regions/gm/controls.html", "gm")
def controls(table: Table, viewer: Viewer) -> Context:
    return {"scene": table.scene, "stage": table.stage, "to_act": still_to_act(table, viewer)}


@region("play/regions/gm/coming.html", "gm")
def coming(table: Table, viewer: Viewer) -> Context:
    return {"next": next_scene(Reader(table, viewer)), "scene": table.scene}


@region("play/regions/gm/party.html", "gm")
def party(table: Table, viewer: Viewer) -> Context:
    awaited = {prompt.hunter for prompt in awaited_prompts(table, viewer)}
    return {"hunters": table.hunters, "awaited": awaited, "stage": table.stage}


def _main_button(table: Table, piece: Page | Clue) -> Button:
    """A hidden piece offers Reveal, and a known one offers Show. A handout always offers Show."""
    is_shown_first = bool(piece.readers) if isinstance(piece, Clue) else piece.revealed or piece.sort == "handout"
    return page_buttons.show_button(table, piece) if is_shown_first else page_buttons.reveal_button(piece)


@region("play/regions/gm/foes.html", "gm", slot="stage", order=10)
def foes(table: Table, viewer: Viewer) -> Context:
    groups, more_foes = foes_in_view(table, hidden_too=True)
    others = in_view(table, viewer, Page)
    cast = [(page, SECTIONS[page.sort], _main_button(table, page)) for page in others.shown]
    return {"groups": groups, "more_foes": more_foes, "cast": cast, "more_cast": others.more, "stage": table.stage}


@region("play/regions/gm/clocks.html", "gm")
def clocks(table: Table, viewer: Viewer) -> Context:
    shown, more = in_view(table, viewer, Clock)
    return {"clocks": shown, "more": more, "stage": table.stage}


@region("play/regions/gm/clues.html", "gm", slot="stage", order=30)
def clues(table: Table, viewer: Viewer) -> Context:
    """The clues keep their order, so that a reveal moves no button."""
    (shown, more), reader = in_view(table, viewer, Clue), Reader(table, viewer)
    board = [
        (
            clue,
            draw_prose(reader, clue.text, is_read_out=True),
            [table.get(Hunter, key).name for key in clue.readers if key],
            _main_button(table, clue),
        )
        for clue in shown
    ]
    return {"board": board, "more": more}
