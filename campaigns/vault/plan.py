"""What importing a folder would do. Making a plan changes nothing."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from campaigns.basics import limits
from campaigns.basics.keys import fingerprint, new_key
from campaigns.journal import timeline
from campaigns.seam.game import game_of
from campaigns.state.pieces import Clock, Clue, Event, Foe, Hunter, Importable, Note, Page, Paged, Piece, Scene
from campaigns.state.table import Table
from campaigns.transfer.reading import BadFile, megabytes, quoted, require
from campaigns.vault import matching, merging
from campaigns.vault.contents import PLAYERS_FOLDER, Casebook, title_of
from campaigns.vault.drafting import Drafted, Drafter, blank_of
from campaigns.vault.files import EXPECTED, File, Folder
from campaigns.vault.front_matter import Explodes
from campaigns.vault.kinds import LEAVE_OUT, PAGE_KINDS
from campaigns.vault.merging import Update
from campaigns.vault.naming import Names
from campaigns.vault.notes import MARKDOWN_ENDINGS, FileNote, give_titles, read_foreign_foe, read_note
from campaigns.vault.pictures import Pictures
from campaigns.writing.links import PICTURE_ENDING, name_key

Progress = Callable[[str, int, int], None]
# Scenes that are put between two others stand this far apart.
_STEP = 2**-12


@dataclass(frozen=True)
class Choices:
    # By folder, for it and the folders in it: a kind of page, or LEAVE_OUT.
    kinds: Mapping[str, str] = field(default_factory=dict)
    # The `mark` of each file that wins where its page was edited here too.
    replacing: Collection[str] = ()
    replaces_all: bool = False

    def kind_for(self, folder: str) -> str:
        """That of the top folder is for its own files alone."""
        while folder not in self.kinds and "/" in folder:
            folder = folder.rpartition("/")[0]
        return self.kinds.get(folder, "")


@dataclass
class Line:
    """One file, in the preview."""

    file: File
    kind: str
    own_kind: str
    title: str
    remarks: list[str]
    clues: int
    is_new: bool
    is_known: bool
    is_changed: bool = False
    clashes: list[str] = field(default_factory=list)

    @property
    def mark(self) -> str:
        return fingerprint(self.file.path)

    @property
    def fate(self) -> str:
        return (
            "new"
            if self.is_new
            else "edited here too"
            if self.clashes
            else "updated"
            if self.is_changed
            else "unchanged"
        )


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
        self.left_out: dict[str, str] = dict(faults)
        self.new: dict[str, Importable] = {}
        self.updates: dict[str, Update] = {}
        self.hunters: list[Hunter] = []
        self.events: list[Event] = []
        self.quarry = ""
        self.pictures = Pictures(table.key, [one for one in folder.files if _is_a_picture(one)], self.left_out)
        notes = self._read(folder, progress)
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

    def _read(self, folder: Folder, progress: Progress) -> list[FileNote]:
        files, notes = [file for file in folder.files if not _is_a_picture(file)], []
        readable = [file for file in files if file.ending in (*MARKDOWN_ENDINGS, ".json")]
        require(readable, f"There is no Markdown file here. {EXPECTED}")
        too_much = f"These notes hold more than {megabytes(limits.NOTES_BYTES)} of text. Import a part at a time."
        require(sum(file.size for file in readable) <= limits.NOTES_BYTES, too_much)
        theirs = {path for path in self.book.paths.values() if path.startswith(PLAYERS_FOLDER)}
        theirs -= {self.book.paths[page.key] for page in self.book.pages}
        for place, file in enumerate(files):
            progress("Reading the notes", place, len(files))
            try:
                require(self.choices.kind_for(file.folder) != LEAVE_OUT, "You leave its folder out.")
                require(file.path not in theirs, "Players wrote it, and this campaign has what they wrote.")
                notes.append(self._note_in(file, folder.root))
            except Explodes as fault:
                raise BadFile(f"{file.path}: {fault}") from fault
            except BadFile as fault:
                self.left_out[file.path] = str(fault)
        give_titles(notes)
        return notes

    def _note_in(self, file: File, root: str) -> FileNote:
        require(file.ending in (*MARKDOWN_ENDINGS, ".json"), "It is neither Markdown nor a picture that can be shown.")
        require(len(root + file.path) < limits.LINE_LENGTH, f"Its path is longer than {limits.LINE_LENGTH} characters.")
        note = read_foreign_foe(file, self.game) if file.ending == ".json" else read_note(file)
        if note.kind in PAGE_KINDS:
            note.kind = self.choices.kind_for(file.folder) or note.kind
        return note

    def _draft(self, note: FileNote) -> Drafted | None:
        here = self.stored.get(note.file.path)
        if isinstance(here, Paged):
            note.kind = self._kind_kept(note, here)
        key = "" if note.kind in ("prep", "notepad") else here.key if here else new_key()
        try:
            return Drafter(self.game, self.pictures, note, key).draft()
        except BadFile as fault:
            self.left_out[note.file.path] = str(fault)
            return None

    def _kind_kept(self, note: FileNote, here: Paged) -> str:
        """A stored page changes its kind if its file has since, or if the GM says so. A scene is stored otherwise."""
        now = getattr(here, "sort", here.kind)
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
                self._take(line, piece, self._source_of(note, here) * (not drafted.hunter))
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

    def _take(self, line: Line, wanted: Importable, source: str = "") -> None:
        imported = merging.marks_of(self.game, wanted)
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
        line.clashes += [
            merging.in_words(name) if source else f"“{title_of(here) or 'a clue'}”" for name in update.clashes
        ]
        if update.changes or (here.source and update.source != here.source):
            self.updates[here.key], line.is_changed = update, True

    def _blank_like(self, piece: Importable) -> Importable:
        if isinstance(piece, Paged):
            return blank_of(self.game, getattr(piece, "sort", piece.kind))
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
        if drafted.is_quarry and not (self.quarry or self.table.stage.quarry or line.is_known):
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


def _is_a_picture(file: File) -> bool:
    return bool(PICTURE_ENDING.fullmatch(file.ending))
