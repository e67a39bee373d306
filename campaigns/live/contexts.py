"""What each region is drawn from. `Sight` takes the secrets out of it before any template sees it."""

from collections import Counter
from typing import Any

from campaigns.basics.keys import fingerprint
from campaigns.casebook.reader import Reader
from campaigns.casebook.scenes import in_order, next_scene
from campaigns.casebook.sections import SECTIONS
from campaigns.display import recap, tools
from campaigns.display.cards import draw_copy
from campaigns.display.inbox import with_hits_gathered
from campaigns.display.own_story import own_story
from campaigns.display.presenters import hunter_name, notice_of
from campaigns.display.prose import draw_prose
from campaigns.display.rendering import render
from campaigns.display.showing import shown_to
from campaigns.display.turns import still_to_act
from campaigns.journal import kinds, topics
from campaigns.journal.lapses import has_lapsed, still_waiting
from campaigns.journal.wording import roll_of
from campaigns.models.listing import Role
from campaigns.seam.game import game_of
from campaigns.seating.addresses import qr_code
from campaigns.state.groups import foes_in_view
from campaigns.state.notices import Button, Notice
from campaigns.state.pieces import Clock, Clue, GameSession, Hunter, Page
from campaigns.state.prompts import Prompt
from campaigns.state.sight import Sight, is_seen
from campaigns.state.spotlight import MOST_OF_A_KIND, in_view, spotlit
from campaigns.state.table import ANY_ENTRY, LOG, Table
from campaigns.state.viewers import EVERYONE, SCREEN, Viewer
from campaigns.writing.asides import without_asides
from campaigns.writing.parsing import parse

Context = dict[str, Any]
NAMES_ON_A_LINE = 36
SHOWN_OF_A_PILE = 4
INBOX_ROWS = 3
# A GM's text with more letters or lines than this is folded, so that the cast stays in view.
FOLDED_TEXT, FOLDED_LINES = 700, 12


def trackers(table: Table, viewer: Viewer) -> Context:
    meters = [(table.tracker(key), most) for key, (_, most) in table.game.trackers.items()]
    return {"meters": meters, "fighting": bool(table.stage.round)} | {tracker.key: tracker for tracker, _ in meters}


def scene(table: Table, viewer: Viewer) -> Context:
    context: Context = {"scene": table.scene, "stage": table.stage}
    if open_scene := table.scene:
        reader = Reader(table, viewer)
        places = [page for page in table.on_stage(Page) if page.sort == "place" and viewer.sees(page.audience)]
        description = draw_prose(reader, open_scene.description, home=open_scene, is_read_out=True)
        context |= {"description": description, "place": places[-1] if places else None}
        if viewer.is_gm:
            is_long = len(open_scene.notes) > FOLDED_TEXT or open_scene.notes.count("\n") > FOLDED_LINES
            show = tools.show_button(table, open_scene)
            context |= {
                "gm_text": draw_prose(reader, open_scene.notes, home=open_scene),
                "is_long": is_long,
                "show": show,
            }
    return context


def controls(table: Table, viewer: Viewer) -> Context:
    return {"scene": table.scene, "stage": table.stage, "to_act": still_to_act(table, viewer)}


def turn(table: Table, viewer: Viewer) -> Context:
    if not table.stage.round:
        return {}
    is_due = viewer.hunter not in table.stage.acted and not table.get(Hunter, viewer.hunter).away
    return {"round": table.stage.round, "is_due": is_due, "to_act": still_to_act(table, viewer).words}


def mood(table: Table, viewer: Viewer) -> Context:
    """Something shown wins over a fight, and a fight over a scene, unless the last night is being retold."""
    now = "shown" if shown_to(table, viewer) else "fight" if table.stage.round and not table.room.recap else "scene"
    return {"mood": now, "is_pictured": bool(table.scene and table.scene.picture)}


def coming(table: Table, viewer: Viewer) -> Context:
    return {"next": next_scene(Reader(table, viewer)), "scene": table.scene}


def party(table: Table, viewer: Viewer) -> Context:
    awaited = {prompt.hunter for prompt in _awaited(table, viewer)}
    due = [hunter.key for hunter in table.hunters_tonight if hunter.key not in table.stage.acted]
    return {"hunters": table.hunters, "awaited": awaited, "stage": table.stage, "due": due * bool(table.stage.round)}


def _cast_in_sight(table: Table) -> list[Page]:
    """A masked foe keeps the place and the look of the person that players know."""
    people = {
        foe.key: Page(
            **foe.model_dump(include={"key", "name", "picture", "arrived"}), sheet=None, revealed=True, sort="person"
        )
        for foe in table.foes
        if foe.is_masked and foe.is_known_to(EVERYONE)
    }
    people |= {page.key: page for page in table.on_stage(Page) if page.revealed}
    return [people[key] for key in table.held if key in people] if people else []


def foes(table: Table, viewer: Viewer) -> Context:
    groups, more_foes = foes_in_view(table, hidden_too=viewer.is_gm)
    others = in_view(table, viewer, Page) if viewer.is_gm else spotlit(_cast_in_sight(table), table.stage)
    cast = [(page, SECTIONS[page.sort], _first_button(table, viewer, page)) for page in others.shown]
    return {"groups": groups, "more_foes": more_foes, "cast": cast, "more_cast": others.more, "stage": table.stage}


def foes_on_tv(table: Table, viewer: Viewer) -> Context:
    """In a fight the rest of the cast gives way. The place is named beside the scene."""
    context, is_fight = foes(table, viewer), bool(table.stage.round)
    cast = [] if is_fight else [(page, section) for page, section, _ in context["cast"] if page.sort != "place"]
    more = context["more_foes"] + context["more_cast"] * (not is_fight)
    context |= {"cast": cast, "more": more, "due": len(still_to_act(table, viewer).foes)}
    if any(group.is_quarry for group in context["groups"]):
        reader = Reader(table, viewer)
        known = reader.tied_to(Role.ABOUT, table.stage.quarry).filter(is_weakness=True).order_by("pk")
        context["weaknesses"] = [row.title for row in reader.rows(known[:MOST_OF_A_KIND])]
    return context


def _first_button(table: Table, viewer: Viewer, piece: Page | Clue) -> Button | None:
    """What is hidden offers Reveal, and what is known Show. A handout is there to be shown."""
    if not viewer.is_gm:
        return None
    is_shown_first = bool(piece.readers) if isinstance(piece, Clue) else piece.revealed or piece.sort == "handout"
    return tools.show_button(table, piece) if is_shown_first else tools.reveal_button(piece)


def clocks(table: Table, viewer: Viewer) -> Context:
    shown, more = in_view(table, viewer, Clock)
    return {"clocks": shown, "more": more, "stage": table.stage}


def _holders(table: Table, viewer: Viewer, clue: Clue) -> list[str]:
    """A player is not told who else holds it."""
    return [table.get(Hunter, key).name for key in clue.readers if key and viewer.sees(key)]


def clues(table: Table, viewer: Viewer) -> Context:
    """The GM's stand still, as a reveal must move no button. Others get the newest first, and the screen that alone."""
    (shown, more), reader = in_view(table, viewer, Clue), Reader(table, viewer)
    if not viewer.is_gm:
        shown = sorted(shown, key=lambda clue: clue.arrived)[::-1][: 1 if viewer.page == "screen" else None]
    reader.look_up(link for clue in shown for link in parse(without_asides(clue.text)).links)
    board = [
        (
            clue,
            draw_prose(reader, clue.text, is_read_out=True),
            _holders(table, viewer, clue),
            _first_button(table, viewer, clue),
        )
        for clue in shown
    ]
    return {"board": board, "more": more}


def shown(table: Table, viewer: Viewer) -> Context:
    up = shown_to(table, viewer)
    return {"showings": up, "shown": up[-1] if up else None}


def _awaited(table: Table, viewer: Viewer) -> list[Prompt]:
    """The prompts that wait for players. A retired hunter keeps nobody waiting."""
    prompts = [one for one in table.all(Prompt) if not one.for_gm and is_seen(one, table, viewer)]
    return [one for one in prompts if not (table.get(Hunter, one.hunter).retired or has_lapsed(table, one))]


def _notices(table: Table, prompts: list[Prompt], viewer: Viewer) -> list[Notice]:
    """Of a pile of one topic for one hunter only the oldest few show, so that it cannot bury everything else."""
    notices, shown = [], Counter[tuple[str, str]]()
    for prompt in prompts:
        pile = (prompt.topic, prompt.hunter)
        if (not prompt.hunter or shown[pile] < SHOWN_OF_A_PILE) and (notice := notice_of(table, prompt, viewer)):
            shown[pile] += 1
            notices.append(notice)
    return notices


def waiting(table: Table, viewer: Viewer) -> Context:
    """A TV has one line for the names. Past that they are counted, and the hunters' own places are lit.

    Players read it as onlookers too, so they get the screen's words.
    """
    prompts = _awaited(table, viewer)
    names = list(dict.fromkeys(hunter_name(table, prompt) for prompt in prompts))
    if viewer.page == "screen" and len(names) > 1 and len(", ".join(names)) > NAMES_ON_A_LINE:
        names = [f"{len(names)} hunters"]
    asked = dict.fromkeys((notice.title, notice.detail) for notice in _notices(table, prompts, SCREEN))
    words = next(iter(asked)) if len(asked) == 1 else [title for title, _ in asked]
    return {"names": names, "what": " · ".join(filter(None, words))}


def inbox(table: Table, viewer: Viewer) -> Context:
    """What presses comes first, then whom the table waits for, and then what can wait."""
    own = [*game_of(table).inbox(table), *_notices(table, [one for one in table.all(Prompt) if one.for_gm], viewer)]
    own = with_hits_gathered(table, own)
    pressing, can_wait = [one for one in own if one.urgent], [one for one in own if not one.urgent]
    notices = [*pressing, *_notices(table, _awaited(table, viewer), viewer), *can_wait]
    return {"notices": notices[:INBOX_ROWS], "further": notices[INBOX_ROWS:], "count": len(notices)}


def checklist(table: Table, viewer: Viewer) -> Context:
    if table.room.checklist_hidden:
        return {}
    scenes = in_order(Reader(table, viewer))
    steps = {
        "invite": any(hunter.has_player for hunter in table.all(Hunter)),
        "screen": table.room.screen_opened,
        "scene": bool(table.scene) or scenes.filter(played=True).exists(),
    }
    return {"done": steps, "shown": not all(steps.values()), "has_scenes": steps["scene"] or scenes.exists()}


def other_hunters(table: Table, viewer: Viewer) -> Context:
    seat = table.get(Hunter, viewer.hunter).seat
    return {
        "others": [one for one in table.hunters if one.has_player and one.seat == seat and one.key != viewer.hunter]
    }


def needs(table: Table, viewer: Viewer) -> Context:
    own = [prompt for prompt in _awaited(table, viewer) if prompt.hunter == viewer.hunter]
    others = other_hunters(table, viewer)["others"]
    elsewhere = [one for one in others if any(p.hunter == one.key for p in _awaited(table, Viewer("player", one.key)))]
    return {"notices": _notices(table, own, viewer), "elsewhere": elsewhere}


def standing(table: Table, viewer: Viewer) -> Context:
    """A mark that changes whenever the Roll form would, which prompts the form to fetch itself again."""
    hunter, rolling = table.get(Hunter, viewer.hunter), game_of(table).rolling
    fields = rolling.fields(table, hunter, {}).values()
    shown = [(getattr(field, "choices", None), field.help_text, field.widget.attrs) for field in fields]
    calls = [call.model_dump() for call in still_waiting(table, topics.CALL, hunter=hunter.key)]
    return {
        "mark": fingerprint((rolling.standing(table, hunter, {}), shown, table.rules, calls, bool(table.stage.round)))
    }


def latest(table: Table, viewer: Viewer) -> Context:
    entry = table.latest(kinds.HUNTER_ROLL, viewer.hunter)
    if not entry:
        return {}
    context = {"table": table, "entry": entry, "roll": roll_of(table.game, entry)}
    extra = render(game_of(table).template("latest.html"), Sight(table, viewer).of(context))
    return {"card": draw_copy(game_of(table), entry, extra)}


def sheet(table: Table, viewer: Viewer) -> Context:
    edit = table.latest(kinds.SHEET, viewer.hunter)
    own = edit and edit.by == "player" and edit.audience in (EVERYONE, viewer.hunter)
    return {"own_edit": edit if own else None, "editable": True}


def previously(table: Table, viewer: Viewer) -> Context:
    """Told afresh whenever the log changes, so that what is undone leaves it."""
    if not (session := table.shown_recap):
        return {}
    table.reads.update((LOG, ANY_ENTRY))
    reader = Reader(table, viewer)
    told = {"words": draw_prose(reader, session.words), "story": draw_prose(reader, own_story(table, session))}
    return {"session": session, "lines": [] if session.story else recap.previously(table, session)} | told


def parting(table: Table, viewer: Viewer) -> Context:
    sessions = () if table.stage.session else table.all(GameSession)
    return {"ended": sessions[-1]} if sessions else {}


def invitation(table: Table, viewer: Viewer) -> Context:
    address = table.room.invite_address
    return {"qr": address and qr_code(address)}
