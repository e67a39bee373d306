"""Bringing a stored piece up to date from its file, a part at a time. What was changed only here is kept."""

from contextlib import suppress
from typing import Any, NamedTuple

from campaigns.actions.editing import remembering
from campaigns.actions.pages import change_sides
from campaigns.actions.writing import renaming
from campaigns.basics.keys import fingerprint
from campaigns.journal.change import Change
from campaigns.seam.game import Game, game_of
from campaigns.state.pieces import Clock, Clue, Foe, Importable, Page, Paged, Scene

NUMBER = "number "
_PLAIN_PARTS: dict[type, tuple[str, ...]] = {
    Paged: ("other_names", "description", "notes", "properties", "picture", "attachments"),
    Page: ("sort",),
    Scene: ("heading", "situation"),
    Clue: ("title", "text", "picture", "is_weakness", "about"),
    Clock: ("segments", "public"),
}
LABELS = {"description": "what players read", "notes": "GM’s text", "holds": "what it holds", "sort": "kind"}


class Update(NamedTuple):
    piece: Importable
    changes: dict[str, Any]
    # The parts that were changed on both sides, differently.
    clashes: list[str]
    imported: dict[str, str]
    source: str


def parts_of(game: Game, piece: Importable) -> dict[str, Any]:
    """All that a file can say about a piece. What play has done to it is none of that."""
    names = {name for kind, listed in _PLAIN_PARTS.items() if isinstance(piece, kind) for name in listed} or {"text"}
    parts = piece.model_dump(mode="json", include=names)
    parts = {name: value.strip() if isinstance(value, str) else value for name, value in parts.items()}
    if isinstance(piece, Paged):
        parts |= {"title": piece.page_title, "public_name": piece.called * bool(piece.real_name)}
    if isinstance(piece, Scene):
        parts |= {"holds": dict(piece.holds)} | {f"challenge.{name}": value for name, value in piece.challenge}
    if isinstance(piece, Foe):
        parts |= {NUMBER + key: value for key, value in game.note_keys.written(piece.sheet).items()}
    return parts


def marks_of(game: Game, piece: Importable) -> dict[str, str]:
    return {name: fingerprint(value) for name, value in parts_of(game, piece).items()}


def update_of(game: Game, here: Importable, wanted: Importable, blank: Importable, *, replaces: bool) -> Update:
    """`blank` stands in for the last import, if there was none. With `replaces`, the file wins a clash."""
    before, imported = marks_of(game, blank) | here.imported, dict(wanted.imported)
    mine, theirs = parts_of(game, blank) | parts_of(game, here), parts_of(game, wanted)
    if isinstance(here, Paged) and here.readers and not theirs["public_name"]:
        # Dropping it would tell the players a name, and an import reveals nothing.
        del theirs["public_name"]
    if isinstance(here, Clock) and here.in_play and not here.public:
        del theirs["public"]
    changes, clashes = {}, []
    for name, value in theirs.items():
        # The plan has settled its kind already.
        if (imported[name] == before.get(name) and name != "sort") or value == mine[name]:
            continue
        if fingerprint(mine[name]) != before.get(name) and name != "sort":
            clashes.append(name)
        if name in clashes and not replaces:
            imported[name] = before.get(name, "0")
        else:
            changes[name] = value
    return Update(here, changes, clashes, imported, wanted.source)


def in_words(name: str) -> str:
    return LABELS.get(name) or name.removeprefix(NUMBER).rpartition(".")[2].removeprefix("is_").replace("_", " ")


def apply(change: Change, update: Update) -> None:
    piece, changes, game = update.piece, dict(update.changes), game_of(change.table)
    if isinstance(piece, Paged):
        names = parts_of(game, piece) | changes
        changes = {name: value for name, value in changes.items() if name not in ("title", "public_name")}
        changes |= renaming(piece, names["title"], names["public_name"])
    elif isinstance(piece, Clue) and "title" in changes and piece.title:
        changes["former_titles"] = remembering(piece.former_titles, piece.title)
    if isinstance(piece, Scene) and "holds" in changes:
        holds = changes.pop("holds")
        for key, count in (dict.fromkeys(dict(piece.holds), 0) | holds).items():
            if count != dict(piece.holds).get(key):
                change.apply(piece, "holds", "count", key, count)
    bookkeeping = {"source": update.source, "imported": update.imported}
    changes |= {name: value for name, value in bookkeeping.items() if value != getattr(piece, name)}
    for name, value in changes.items():
        if name.startswith(NUMBER):
            _update_number(change, piece.key, name.removeprefix(NUMBER), value)
        else:
            change.set(piece, name, value)
    if isinstance(piece, Page) and "sort" in changes:
        change_sides(change, piece, changes["sort"])


def _update_number(change: Change, key: str, name: str, value: Any) -> None:
    """A defence may name a pool that was not taken over, and then stays as it is."""
    if foe := change.table.find(Foe, key):
        with suppress(ValueError):
            game_of(change.table).note_keys.update(change, foe, name, value)
