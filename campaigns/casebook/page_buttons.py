"""The GM's buttons for a page, a clue or a clock. The stage and the casebook offer the same ones."""

from campaigns.core.index.reader import Row
from campaigns.core.state.notices import Button
from campaigns.core.state.pieces import Clock, Clue, Foe, Hunter, Notepad, Page, Paged, Piece, Scene, Showing, Staged
from campaigns.core.state.sections import Section
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import EVERYONE, GM_ONLY


def show_button(table: Table, piece: Paged | Clue) -> Button:
    if showing := next((one for one in table.all(Showing) if one.subject == piece.key), None):
        return Button("Stop showing", "take-down", {"showing": showing.key}, icon="screen")
    return Button("Show", "show", {piece.kind: piece.key}, icon="screen")


def reveal_button(piece: Paged | Clue) -> Button:
    """Reveals the piece to the whole table in one tap."""
    if isinstance(piece, Clue):
        return Button("Reveal", "reveal-clue", {"clue": piece.key, "to": EVERYONE}, icon="eye")
    return Button("Reveal", "reveal-page", {"page": piece.key, "to": EVERYONE}, icon="eye")


def new_button(section: Section, scene: str = "") -> Button:
    """The new piece starts off the stage. If a scene is named, the piece joins its list."""
    is_page = section.word not in (Scene.kind, Clue.kind, Clock.kind)
    args = {"kind": section.word} if is_page else {}
    action, name = f"edit-{Page.kind if is_page else section.word}", f"New {section.one.lower()}"
    return Button(section.one, action, args | {"for": scene}, opens=True, icon=section.icon, name=name)


def new_on_stage_button(section: Section) -> Button:
    button = new_button(section)
    if section.word == Foe.kind:
        return button._replace(action="edit-foe", args={})
    return button._replace(args={"kind": section.word, "staged": 1} if section.is_kind_of_page else {})


def next_step(table: Table, row: Row) -> Button | None:
    """The one verb of a row. A thing is put on stage, then revealed, and then shown."""
    if row.section.word == Scene.kind:
        return None if row.key == table.stage.scene else Button("Start", "start-scene", {"scene": row.key})
    if row.can_come_on:
        return Button("Put on stage", "bring-on", {"thing": row.key})
    piece = table.held.get(row.key)
    if isinstance(piece, Foe) and not piece.revealed:
        return Button("Reveal", "reveal-foe", {"foe": piece.key, "revealed": 1})
    if isinstance(piece, Page | Clue):
        return show_button(table, piece) if row.is_public else reveal_button(piece)
    return None


def edit_button(piece: Piece) -> Button:
    if isinstance(piece, Hunter | Notepad):
        action, about = ("hunter-notes", {"hunter": piece.key}) if isinstance(piece, Hunter) else ("notepad", {})
    else:
        kind = Page.kind if isinstance(piece, Page) else piece.kind
        action, about = f"edit-{kind}", {kind: piece.key}
    return Button("Edit", action, about, opens=True, icon="edit")


def stage_buttons(table: Table, piece: Staged) -> list[Button]:
    about = {"thing": piece.key}
    if piece.in_play:
        move = Button("Take off the stage", "take-off", about, icon="close")
    else:
        move = Button("Bring on", "bring-on", about, icon="start")
    if piece.key in table.stage.pinned:
        return [move, Button("Unpin", "pin", about, icon="pin", hint="It may leave with the scene")]
    return [move, Button("Pin", "pin", about | {"pinned": 1}, icon="pin", hint="It stays from scene to scene")]


def more_buttons(table: Table, piece: Paged | Clue | Clock) -> list[Button]:
    about, buttons = {piece.kind: piece.key}, [edit_button(piece)]
    if not isinstance(piece, Clock) and not (isinstance(piece, Page) and piece.author):
        reveal = reveal_button(piece)
        whom = {name: key for name, key in reveal.args.items() if name != "to"}
        buttons += [show_button(table, piece), Button("Show to one hunter", "show", about, opens=True, icon="person")]
        if not piece.is_known_to(EVERYONE):
            buttons += [reveal, reveal._replace(label="Give to one hunter", args=whom, opens=True)]
        buttons.append(Button("Picture", "picture", about, opens=True, icon="picture"))
        if isinstance(piece, Paged) and piece.readers and not (isinstance(piece, Scene) and piece.played):
            hide = {"page": piece.key, "to": GM_ONLY}
            buttons.append(Button("Make it unknown", "reveal-page", hide, "It leaves their casebooks", icon="hidden"))
    if isinstance(piece, Foe):
        buttons.append(Button("Numbers and wounds", "foe", about, opens=True, icon="foe"))
        if piece.is_masked:
            buttons.append(Button("Reveal as a foe", "reveal-foe", about | {"revealed": 1}, icon="eye"))
    elif isinstance(piece, Page) and piece.sort == "person":
        buttons.append(Button("Make a foe", "edit-page", about | {"sort": "foe"}, "Give them numbers", icon="foe"))
    if isinstance(piece, Staged) and not (isinstance(piece, Page) and piece.author):
        buttons += stage_buttons(table, piece)
    return [*buttons, Button("Remove", "remove", about, style="quiet")]
