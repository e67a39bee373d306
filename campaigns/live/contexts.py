"""What each region is drawn from. `Sight` takes the secrets out of it before any template sees it."""

from collections import Counter
from typing import Any

from campaigns.basics.keys import fingerprint
from campaigns.display import recap
from campaigns.display.cards import draw_copy
from campaigns.display.presenters import hunter_name, notice_of
from campaigns.display.rendering import render
from campaigns.journal import kinds, topics
from campaigns.journal.wording import roll_of
from campaigns.seam.game import game_of
from campaigns.seating.addresses import qr_code
from campaigns.state.notices import Notice
from campaigns.state.pieces import Clock, Clue, Foe, Hunter, Scene
from campaigns.state.prompts import Prompt
from campaigns.state.sight import Sight
from campaigns.state.table import ANY_ENTRY, LOG, Table
from campaigns.state.viewers import EVERYONE, GM_ONLY, SCREEN, Viewer

Context = dict[str, Any]
NAMES_ON_A_LINE = 36
SHOWN_OF_A_PILE = 4


def trackers(table: Table, viewer: Viewer) -> Context:
    meters = [(table.tracker(key), most) for key, (_, most) in table.game.trackers.items()]
    return {"meters": meters, "fighting": bool(table.stage.round)} | {tracker.key: tracker for tracker, _ in meters}


def scene(table: Table, viewer: Viewer) -> Context:
    prepared = [one for one in table.all(Scene) if not one.played] if viewer.is_gm else []
    return {"scene": table.scene, "stage": table.stage, "prepared": prepared[:2]}


def party(table: Table, viewer: Viewer) -> Context:
    awaited = {prompt.hunter for prompt in _awaited(table, viewer)}
    return {"hunters": table.hunters, "awaited": awaited, "stage": table.stage}


def foes(table: Table, viewer: Viewer) -> Context:
    benched = [foe for foe in table.all(Foe) if not foe.in_play] if viewer.is_gm else []
    return {"foes": table.foes if viewer.is_gm else table.known_foes, "benched": benched, "stage": table.stage}


def clocks(table: Table, viewer: Viewer) -> Context:
    return {"clocks": [clock for clock in table.all(Clock) if viewer.sees(clock.audience)]}


def clues(table: Table, viewer: Viewer) -> Context:
    seen = [clue for clue in table.all(Clue) if viewer.sees(clue.audience)]
    holders = {clue.key: table.find(Hunter, clue.audience) for clue in seen if clue.audience}
    # The screen has room for one clue, which should be the one that the GM has just revealed.
    found = table.latest(kinds.CLUE_FOUND, "") if viewer.page == "screen" else None
    fresh = found.data.get("body") if found and not found.void else None
    board = sorted(seen, key=lambda clue: clue.text == fresh)
    return {
        "hidden": [clue for clue in seen if clue.audience == GM_ONLY],
        "board": [(clue, holders.get(clue.key)) for clue in reversed(board) if clue.audience != GM_ONLY],
        "fresh": fresh,
    }


def _awaited(table: Table, viewer: Viewer) -> list[Prompt]:
    """The prompts that wait for players. A retired hunter keeps nobody waiting."""
    prompts = [one for one in table.all(Prompt) if not one.for_gm and viewer.sees(one.audience)]
    return [one for one in prompts if not table.get(Hunter, one.hunter).retired]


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
    own = [*game_of(table).inbox(table), *_notices(table, [one for one in table.all(Prompt) if one.for_gm], viewer)]
    return {"notices": [*own, *_notices(table, _awaited(table, viewer), viewer)]}


def checklist(table: Table, viewer: Viewer) -> Context:
    steps = {
        "invite": any(hunter.has_player for hunter in table.all(Hunter)),
        "screen": table.room.screen_opened,
        "scene": any(one.played for one in table.all(Scene)),
    }
    shown = not table.room.checklist_hidden and not all(steps.values())
    return {"done": steps, "shown": shown, "has_scenes": bool(table.all(Scene))}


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
    calls = [call.model_dump() for call in table.prompts(topics.CALL, hunter=hunter.key)]
    return {"mark": fingerprint((rolling.standing(table, hunter, {}), shown, table.rules, calls))}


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
    return {"session": session, "lines": recap.previously(table, session)}


def invitation(table: Table, viewer: Viewer) -> Context:
    address = table.room.invite_address
    return {"qr": address and qr_code(address)}
