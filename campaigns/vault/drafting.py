"""The pieces that one note stands for, as they would be if they were new."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from campaigns.actions.pages import blank_page
from campaigns.basics import limits
from campaigns.basics.keys import fingerprint
from campaigns.seam.game import game_of
from campaigns.seam.note_keys import with_field
from campaigns.state.pieces import (
    SITUATIONS,
    Clock,
    Clue,
    Event,
    Hunter,
    Importable,
    Note,
    Notepad,
    Paged,
    Scene,
    hunter_notes_key,
)
from campaigns.state.table import Table
from campaigns.transfer.hunters import read_own
from campaigns.transfer.reading import naming, printable, quoted, require
from campaigns.transfer.spelling import as_spelt
from campaigns.vault import front_matter, prep
from campaigns.vault.callouts import READ, WEAKNESS, Callout
from campaigns.vault.notes import FileNote, as_name
from campaigns.vault.pictures import Pictures
from campaigns.writing.asides import with_asides_marked, without_asides
from campaigns.writing.links import LINK_OR_CODE, PICTURE_ENDING, Link, link_in, name_key, split_at_links
from campaigns.writing.lists import as_items, as_words
from campaigns.writing.parsing import parse

PICTURE_KEYS = ("picture", "portrait", "image", "cover")
HOLDING_KEYS = ("place", "cast", "clues")
PAGE_KEYS = {"type", "title", "aliases", "alias", "public_name", *PICTURE_KEYS}
SCENE_KEYS = {"order", "heading", "situation", "clocks", "events", *HOLDING_KEYS}
_COUNT = re.compile(r"(?:×|(?<=[\s\]])[xX*]|:) ?(\d{1,4})$")


def is_yes(value: Any) -> bool:
    return as_words(value).casefold() in ("true", "yes", "on", "1")


def link_of(words: str) -> Link:
    return next((part for part in split_at_links(words) if isinstance(part, Link)), Link(words))


def blank_of(table: Table, kind: str, name: str = "?") -> Paged:
    if kind == Scene.kind:
        return Scene(title=name, challenge=table.game.challenge_type())
    return blank_page(table, kind, name)


@dataclass
class Drafted:
    """What it names of other notes waits in `named`, until all of them have their keys."""

    note: FileNote
    piece: Importable | None = None
    hunter: Hunter | None = None
    clues: list[Clue] = field(default_factory=list)
    clocks: list[Clock] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    named: list[tuple[str, Link, int]] = field(default_factory=list)
    is_quarry: bool = False
    order: float | None = None
    # The key of each picture that it shows, by a mark of its name, for when the note comes again without them.
    shown: dict[str, str] = field(default_factory=dict)

    @property
    def key(self) -> str:
        own = self.hunter or self.piece
        return own.key if own else ""


class Drafter:
    def __init__(self, table: Table, pictures: Pictures, note: FileNote, key: str, imported: Mapping[str, str]) -> None:
        """`imported` is that of its stored piece, if it has one."""
        self.table, self.game, self.pictures = table, game_of(table), pictures
        self.note, self.key, self.imported = note, key, imported
        self.drafted = Drafted(note)

    def draft(self) -> Drafted:
        note = self.note
        self.read = "\n\n".join(_read_aloud(one) for one in note.callouts if one.kind == READ).strip()
        self.drafted.clues = [self._clue(one) for one in note.callouts if one.kind != READ and (one.title or one.text)]
        own = {"hunter": self._hunter, "clue": self._own_clue, "notepad": self._notepad, "prep": self._prep}
        own.get(note.kind, self._page)()
        return self.drafted

    def _use(self, keys: tuple[str, ...], read: Callable[[Any], Any]) -> Any:
        """A value that makes no sense stays among the properties, and the preview says so."""
        if not (value := self.note.look(*keys)):
            return self.note.take(*keys) or None
        try:
            result = read(value)
        except (ValueError, TypeError):
            self.note.remarks.append(f"Its {keys[0]}, {quoted(as_words(value))}, is kept as a property alone.")
            return None
        self.note.take(*keys)
        return result

    def _key_for(self, link: Link) -> str:
        mark = f"shows {fingerprint(name_key(link.path))}"
        key = self.pictures.key_for(link, self.note.file.folder) or self.pictures.if_stored(self.imported.get(mark, ""))
        if key:
            self.drafted.shown.setdefault(mark, key)
        return key

    def _picture(self) -> str:
        for key in PICTURE_KEYS:
            if picture := self._key_for(link_of(as_words(self.note.look(key)))):
                self.note.take(key)
                return picture
        return ""

    def _attachments(self, *texts: str) -> dict[str, str]:
        """A page knows “map.png” and “map.jpg” by one name. The first wins, so the players' text comes first."""
        found: dict[str, str] = {}
        for text in filter(PICTURE_ENDING.search, texts):
            for link in (link for link in parse(with_asides_marked(text)).links if link.file_key):
                key = self._key_for(link)
                if found.setdefault(link.file_key, key) != key:
                    self.note.remarks.append(f"Two of its pictures are called {quoted(link.words)}. Rename one.")
        if missing := [name for name, key in found.items() if not key]:
            self.note.remarks.append(f"No picture here can be shown for {quoted(', '.join(missing))}.")
        kept = [(name, key) for name, key in found.items() if key]
        if len(kept) > limits.LIST_LENGTH:
            self.note.remarks.append(f"Only its first {limits.LIST_LENGTH} pictures come in.")
        return dict(kept[: limits.LIST_LENGTH])

    def _first_picture(self, text: str) -> tuple[str, str]:
        """The first that is in no aside, and the text without it."""
        for found in (one for one in LINK_OR_CODE.finditer(without_asides(text)) if not one["code"]):
            if (link := link_in(found)).file_key and (key := self._key_for(link)):
                return key, text.replace(found[0], "", 1).strip()
        return "", text

    def _clue(self, callout: Callout) -> Clue:
        title, (picture, text) = as_name(callout.title), self._first_picture(callout.text)
        if len(title) > limits.NAME_LENGTH:
            title, text = "", f"{callout.title}\n\n{text}".strip()
        _require_length("A clue in it", text, limits.PROSE_LENGTH)
        parts = {
            "title": title,
            "text": text or callout.title,
            "picture": picture,
            "about": (self.key,) * bool(self.key),
        }
        return Clue(**parts, is_weakness=callout.kind == WEAKNESS, in_play=False)

    def _own_clue(self) -> None:
        note = self.note
        self.drafted.named += [("about", link_of(name), 1) for name in as_items(note.take("about"))]
        clue = self._clue(Callout(WEAKNESS * is_yes(note.take("weakness")), "", f"{self.read}\n\n{note.text}".strip()))
        own = {"key": self.key, "title": note.title, "about": (), "picture": self._picture() or clue.picture}
        self.drafted.piece = clue.model_copy(update=own)
        note.remarks += ["A clue has no properties, so its others are left out."] * bool(note.properties)

    def _whole_text(self) -> str:
        """For what has a GM's text and no other."""
        text = "\n\n".join(filter(None, (self.read, self.note.text, front_matter.as_lines(self.note.properties))))
        _require_length("Its text", text, limits.PAGE_LENGTH)
        return text

    def _notepad(self) -> None:
        self.drafted.piece = Notepad(text=self._whole_text())

    def _hunter(self) -> None:
        with naming("Its sheet"):
            keys = self.game.note_keys
            sheet = keys.whole_sheet(as_spelt(self.game.sheet_type, self.note.take("sheet"), keys.terms))
        arrival = read_own({"game": self.game.key, "name": self.note.title, "sheet": sheet})
        self.note.remarks += [f"Left out: {line}" for line in arrival.left_out]
        self.drafted.hunter = arrival.hunter(self.key).model_copy(update={"picture": self._picture()})
        self.drafted.piece = Note(key=hunter_notes_key(self.key), page=self.key, text=self._whole_text())

    def _prep(self) -> None:
        self.drafted.clocks = self._use(("clocks",), prep.read_clocks) or []
        if self.game.events:
            self.drafted.events = self._use(("events",), partial(prep.read_events, self.game.events)) or []

    def _page(self) -> None:
        note, read, text = self.note, self.read, self.note.text
        page = blank_of(self.table, note.kind, note.title)
        picture = self._picture()
        if not picture:
            picture, read = self._first_picture(read)
        if not picture and note.kind == "handout":
            picture, text = self._first_picture(text)
        _require_length(
            "What players read", read, limits.PROSE_LENGTH if isinstance(page, Scene) else limits.PAGE_LENGTH
        )
        _require_length("Its text", text, limits.PAGE_LENGTH)
        fields: dict[str, Any] = {"key": self.key, "description": read, "notes": text, "picture": picture}
        fields["other_names"] = self._use(("aliases", "alias"), lambda value: _names(page, value)) or ()
        if public_name := printable(as_words(note.take("public_name")))[: limits.NAME_LENGTH].strip():
            fields |= {page.named_by: public_name, "real_name": note.title * (public_name != note.title)}
        fields |= self._scene(page) if isinstance(page, Scene) else self._foe(page) if note.kind == "foe" else {}
        fields["attachments"] = self._attachments(without_asides(read), read, text)
        fields["properties"] = front_matter.as_lines(note.properties)
        _require_length("Its front matter", fields["properties"], limits.PROSE_LENGTH)
        self.drafted.piece = page.model_copy(update=fields)

    def _foe(self, foe: Any) -> dict[str, Any]:
        keys, sheet = self.game.note_keys, foe.sheet
        for key in keys.foe_keys:
            sheet = self._use((key,), partial(keys.read, sheet, key)) or sheet
        self.drafted.is_quarry = is_yes(self.note.take("quarry"))
        return {"sheet": sheet}

    def _scene(self, scene: Scene) -> dict[str, Any]:
        note, challenge = self.note, scene.challenge
        for key in type(challenge).model_fields:
            challenge = self._use((key,), partial(with_field, challenge, key)) or challenge
        for key in HOLDING_KEYS:
            self.drafted.named += [(key, *_counted(item)) for item in as_items(note.take(key))]
        self._prep()
        self.drafted.order = self._use(("order",), lambda value: with_field(scene, "order", value).order)
        situation = self._use(("situation",), lambda value: SITUATIONS[SITUATIONS.index(as_words(value).capitalize())])
        heading = self._use(("heading",), lambda value: with_field(scene, "heading", as_words(value)).heading)
        return {"challenge": challenge, "situation": situation or scene.situation, "heading": heading or ""}


def _read_aloud(callout: Callout) -> str:
    return f"**{callout.title}**\n{callout.text}" if callout.title and callout.text else callout.title or callout.text


def _require_length(what: str, text: str, most: int) -> None:
    require(len(text) <= most, f"{what} has {len(text):,} characters, and the most is {most:,}. Split the note.")


def _names(page: Paged, value: Any) -> tuple[str, ...]:
    names: tuple[str, ...] = with_field(page, "other_names", [*dict.fromkeys(as_items(value))]).other_names
    return names


def _counted(item: str) -> tuple[Link, int]:
    if not (found := _COUNT.search(item)):
        return link_of(item), 1
    return link_of(item[: found.start()].strip()), min(max(1, int(found[1])), limits.COPIES_IN_A_SCENE)
