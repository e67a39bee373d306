"""What importing a folder would do. Making a plan changes nothing."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from campaigns.basics import limits
from campaigns.basics.keys import new_key
from campaigns.journal import timeline
from campaigns.seam.game import game_of
from campaigns.state.pieces import Clock, Clue, Event, Foe, Hunter, Importable, Note, Page, Paged, Piece, Scene
from campaigns.state.table import Table
from campaigns.transfer.reading import BadFile, quoted, require
from campaigns.vault import matching, merging
from campaigns.vault.choices import Choices
from campaigns.vault.contents import Casebook, sort_of, title_of
from campaigns.vault.drafting import Drafted, Drafter, blank_of
from campaigns.vault.files import Folder
from campaigns.vault.lines import Line
from campaigns.vault.merging import Update
from campaigns.vault.naming import Names
from campaigns.vault.notes import FileNote
from campaigns.vault.pictures import Pictures
from campaigns.vault.sifting import Progress, sift
from campaigns.writing.links import name_key

# Scenes that are put between two others stand this far apart.
_STEP = 2**-12


class Plan:
    def __init__(
        self,
        table: Table,
        folder: Folder,
        choices: Choices,
        progress: Progress = lambda *_: None,
        faults: Mapping[str, str] = {},
    ) -> None:
        """`faults` are those of pictures that an earlier plan could not store."""
        self.table, self.game, self.choices, self.book = table, game_of(table), choices, Casebook(table)
        self.lines: list[Line] = []
        notes, self.left_out = sift(self.book, folder, choices, progress)
        self.left_out |= faults
        self.new: dict[str, Importable] = {}
        self.updates: dict[str, Update] = {}
        self.hunters: list[Hunter] = []
        self.events: list[Event] = []
        self.quarry = ""
        self.pictures = Pictures(table.key, [one for one in folder.files if one.is_a_picture], self.left_out)
        self.root = matching.root_for(self.book, folder.root, notes)
        self.stored = matching.matches(self.book, self.root, notes)
        self._plan([drafted for note in notes if (drafted := self._draft(note))])
        self.left_out |= {file.path: "No note shows it." for file in self.pictures.unused()}
        self._require_room()

    @property
    def changes_anything(self) -> bool:
        return bool(self.new or self.updates or self.hunters or self.events or self.quarry)

    @property
    def fates(self) -> Counter[str]:
        return Counter(line.fate for line in self.lines)

    @property
    def clashes(self) -> int:
        return sum(bool(line.clashes) for line in self.lines)

    def _draft(self, note: FileNote) -> Drafted | None:
        here = self.stored.get(note.file.path)
        if isinstance(here, Paged):
            if note.own_kind == "note" and self._source_of(note, here) != f"{self.root}/{note.file.path}":
                # It has come without the folder that said what it is.
                note.own_kind = here.imported.get("kind", note.own_kind)
            note.kind = self._kind_kept(note, here)
        key = "" if note.kind in ("prep", "notepad") else here.key if here else new_key()
        try:
            return Drafter(self.table, self.pictures, note, key, getattr(here, "imported", {})).draft()
        except BadFile as fault:
            self.left_out[note.file.path] = str(fault)
            return None

    def _kind_kept(self, note: FileNote, here: Paged) -> str:
        """A stored page changes its kind if its file has since, or if the GM says so. A scene is stored otherwise."""
        now = sort_of(here)
        is_asked = self.choices.kind_for(note.file.folder) or here.imported.get("kind", "") not in ("", note.own_kind)
        if is_asked and (now == Scene.kind) != (note.kind == Scene.kind):
            note.remarks.append(f"It stays a {now}. To make it a {note.kind}, remove its page first.")
            return now
        is_blank = isinstance(here, Page) and here.is_blank and not here.imported and note.kind != Scene.kind
        return note.kind if is_asked or is_blank else now

    def _plan(self, drafts: list[Drafted]) -> None:
        matching.match_clues(self.book, drafts, self.stored)
        names, orders = Names(self.book, drafts), self._orders(drafts)
        self._clocks = {name_key(clock.name): clock.key for clock in reversed(self.book.all(Clock))}
        self._events = {event.text for event in self.book.all(Event)}
        for drafted in drafts:
            note, here = drafted.note, self.stored.get(drafted.note.file.path)
            is_known = isinstance(here, Paged | Clue) and bool(here.readers)
            line = Line(
                note.file, note.kind, note.own_kind, note.title, note.remarks, len(drafted.clues), not here, is_known
            )
            line.is_new &= note.kind != "prep"
            self.lines.append(line)
            clocks = [self._clock(line, clock) for clock in drafted.clocks]
            if piece := drafted.piece:
                piece = self._with_what_it_names(drafted, names, clocks, orders)
                self._take(line, piece, self._source_of(note, here) * (not drafted.hunter), drafted.shown)
            for clue in drafted.clues:
                self._take(line, clue)
            self._take_the_rest(line, drafted, here)

    def _source_of(self, note: FileNote, here: Piece | None) -> str:
        """A file that comes without its folders leaves its page where it was."""
        source, stored = f"{self.root}/{note.file.path}", getattr(here, "source", "")
        return stored if stored.casefold().endswith(f"/{source.strip('/')}".casefold()) else source

    def _with_what_it_names(self, drafted: Drafted, names: Names, clocks: list[str], orders: dict[str, float]) -> Any:
        piece, found, lost = drafted.piece, {}, []
        for role, link, count in drafted.named:
            if target := names.find(link, is_held=role != "about"):
                found[target.key] = count if isinstance(target, Foe) else 1
            else:
                drafted.note.remarks.append(f"Its {role} names {quoted(link.words)}, which has no page.")
                lost.append(f"{role}: {link.words}")
        if isinstance(piece, Clue):
            return piece.model_copy(update={"about": tuple(found)[: limits.LIST_LENGTH]})
        if not isinstance(piece, Scene):
            return piece
        found |= dict.fromkeys((*(clue.key for clue in drafted.clues), *clocks), 1)
        properties = "\n".join(filter(None, (piece.properties, *lost)))[: limits.PROSE_LENGTH]
        holds = tuple(found.items())[: limits.LIST_LENGTH]
        return piece.model_copy(update={"holds": holds, "order": orders[piece.key], "properties": properties})

    def _orders(self, drafts: list[Drafted]) -> dict[str, float]:
        """A stored scene keeps its place. A new one follows the one before it in the folder, or else all."""
        scenes = [one for one in drafts if isinstance(one.piece, Scene)]
        scenes.sort(key=lambda one: (one.order is None, one.order or 0))
        orders = {scene.key: scene.order for scene in self.book.all(Scene)}
        stored = [orders[one.key] for one in scenes if one.key in orders]
        last, step = (stored[0] - 0.5, _STEP) if stored else (max(orders.values(), default=0), 1)
        for scene in scenes:
            last = orders.setdefault(scene.key, last + step)
        return orders

    def _clock(self, line: Line, clock: Clock) -> str:
        """Scenes that name one clock share it."""
        key = self._clocks.setdefault(name_key(clock.name), clock.key)
        if key not in self.new and key not in self.updates:
            self._take(line, clock.model_copy(update={"key": key}))
        return key

    def _take(self, line: Line, wanted: Importable, source: str = "", shown: Mapping[str, str] = {}) -> None:
        imported = {**merging.marks_of(self.game, wanted), **shown}
        if isinstance(wanted, Paged):
            imported["kind"] = line.own_kind
        elif isinstance(wanted, Clue) and wanted.about and not source:
            imported["home"] = wanted.about[0]
        wanted = wanted.model_copy(update={"source": source, "imported": imported})
        if not isinstance(here := self.book.pieces.get(wanted.key), Importable):
            if not isinstance(wanted, Note) or wanted.text:
                self.new[wanted.key], line.is_changed = wanted, True
            return
        replaces = self.choices.replaces_all or line.mark in self.choices.replacing
        update = merging.update_of(self.game, here, wanted, self._blank_like(wanted), replaces=replaces)
        clashes = (merging.in_words(name) if source else f"“{title_of(here) or 'a clue'}”" for name in update.clashes)
        line.clashes = list(dict.fromkeys((*line.clashes, *clashes)))
        line.is_known |= isinstance(here, Clue) and bool(here.readers and update.changes)
        if update.changes or (here.source and update.source != here.source):
            self.updates[here.key], line.is_changed = update, True

    def _blank_like(self, piece: Importable) -> Importable:
        if isinstance(piece, Paged):
            return blank_of(self.table, sort_of(piece))
        if isinstance(piece, Clue):
            return Clue(text="")
        return piece if isinstance(piece, Clock) else piece.model_copy(update={"text": ""})

    def _take_the_rest(self, line: Line, drafted: Drafted, here: Piece | None) -> None:
        events = [event for event in drafted.events if event.text not in self._events]
        self._events |= {event.text for event in events}
        self.events += events
        # A hunter's sheet is their player's from then on. An import that was undone has left them retired.
        if drafted.hunter and (not here or (isinstance(here, Hunter) and is_retired_by_an_undo(self.table, here))):
            self.hunters.append(drafted.hunter)
        # Calling a page that they know the quarry would tell the players so.
        is_known = isinstance(here, Paged) and bool(here.readers)
        if drafted.is_quarry and not (self.quarry or self.table.stage.quarry or is_known):
            self.quarry = drafted.key
        line.is_changed |= bool(events) or drafted.hunter in self.hunters or self.quarry == drafted.key != ""

    def _require_room(self) -> None:
        counts = Counter(piece.kind for piece in (*self.book.pieces.values(), *self.new.values(), *self.events))
        for kind in {piece.kind for piece in (*self.new.values(), *self.events)}:
            most = f"A campaign holds at most {limits.PIECES_OF_A_KIND:,} of a kind"
            require(counts[kind] <= limits.PIECES_OF_A_KIND, f"{most}, and this would make {counts[kind]:,} {kind}s.")


def is_retired_by_an_undo(table: Table, hunter: Hunter) -> bool:
    return (
        hunter.retired and not timeline.effects_on(table.campaign_id, hunter.key, "retired").filter(live=True).exists()
    )
