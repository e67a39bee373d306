"""Reading the files of a folder as notes: their properties, kind, title, texts and clues."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from campaigns.basics import limits
from campaigns.basics.folding import folded
from campaigns.seam.game import Game
from campaigns.state.pieces import Paged
from campaigns.transfer.reading import BadFile, megabytes, parse_json, printable, require
from campaigns.vault import callouts, front_matter
from campaigns.vault.callouts import Callout
from campaigns.vault.files import File, file_stem
from campaigns.vault.kinds import KINDS, kind_among, kind_of_type
from campaigns.writing.asides import without_asides
from campaigns.writing.lists import as_items, as_words
from campaigns.writing.parsing import plain_words

# How the gaps in a template begin.
_PLACEHOLDERS = ("{{", "<%")
MARKDOWN_ENDINGS = (".md", ".markdown")
# Room for a page's two texts at their limit, in any script.
MOST_NOTE_BYTES = 2**20
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.{1,1000})")
_TAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]*)")


@dataclass
class FileNote:
    file: File
    properties: dict[str, Any]
    text: str
    callouts: list[Callout] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    # What the file itself says that it is, and what the GM has made of its folder.
    own_kind: str = "note"
    kind: str = "note"
    title: str = ""

    def name_of(self, *keys: str) -> str | None:
        """The first of these keys, as it is spelt in this note."""
        return next((name for key in keys for name in self.properties if front_matter.key_of(name) == key), None)

    def look(self, *keys: str) -> Any:
        return self.properties[name] if (name := self.name_of(*keys)) is not None else ""

    def take(self, *keys: str) -> Any:
        """What is taken is not kept among the page's properties."""
        return self.properties.pop(name) if (name := self.name_of(*keys)) is not None else ""


def read_note(file: File) -> FileNote:
    require(file.size <= MOST_NOTE_BYTES, f"It is larger than {megabytes(MOST_NOTE_BYTES)}.")
    require(not file.stem.endswith(".excalidraw"), "It is a drawing of Excalidraw’s.")
    properties, body, is_valid = front_matter.split(_text_of(file.opened()))
    note = FileNote(file, properties, *callouts.take_out(body))
    note.remarks += ["Its front matter is not valid YAML, so it was read line by line."] * (not is_valid)
    note.kind = note.own_kind = _kind(note)
    return note


def _text_of(raw: bytes) -> str:
    unreadable = "It is not text in UTF-8 or UTF-16. Save it again as UTF-8."
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        raise BadFile(unreadable) from error
    require("\0" not in text, unreadable)
    return re.sub(r"\r+\n?" if "\r\r\n" in text else r"\r\n?", "\n", text)


def _kind(note: FileNote) -> str:
    """From its type, then a tag, then the nearest folder that says."""
    tags = re.split(r"[\s,]+", " ".join(as_items(note.look("tags", "tag"))))
    tags += (tag for _, line in callouts.open_lines(note.text) for tag in _TAG.findall(line))
    steps = [step for tag in tags for step in reversed(tag.split("/")) if len(re.split("[-_]", step)) == 1]
    kind = kind_of_type(written := as_words(note.look("type")))
    if folded(written) in KINDS:
        note.take("type")
    kind = kind or kind_among([*steps, *reversed(note.file.folder.split("/"))]) or "note"
    if kind == "hunter" and not isinstance(note.look("sheet"), dict):
        note.remarks.append("It has no sheet in its front matter, so it is a person.")
        return "person"
    return kind


def read_foreign_foe(file: File, game: Game) -> FileNote:
    require(file.size <= limits.HUNTER_FILE_BYTES, f"It is larger than {megabytes(limits.HUNTER_FILE_BYTES)}.")
    document = parse_json(file.opened(), "It")
    foe = game.note_keys.foreign_foe(document[0] if isinstance(document, list) and len(document) == 1 else document)
    if not foe:
        raise BadFile(f"It is JSON, but no foe of {game.name}. A hunter’s file is imported from the roster.")
    # Its first heading is one of ours, and no title.
    properties = {"title": file.stem} | foe.front_matter
    return FileNote(file, properties, foe.text, remarks=list(foe.remarks), own_kind="foe", kind="foe")


def as_name(markdown: str) -> str:
    return printable(as_words(plain_words(without_asides(markdown))))


def _first_heading(text: str) -> tuple[int, int, str]:
    """Its line, level and words. A lesser heading counts only if it opens the note."""
    for place, line in callouts.open_lines(text):
        if (found := _HEADING.fullmatch(line)) and (len(found[1]) == 1 or not place):
            return place, len(found[1]), as_name(re.sub(r"\s#+\s*$", "", found[2]))
    return 0, 0, ""


def give_titles(notes: list[FileNote], stored: list[Paged]) -> None:
    """A heading that several files share, such as “Summary”, is their template's and no title."""
    headings = [_first_heading(note.text) for note in notes]
    files = {(words, note.file.stem) for note, (_, _, words) in zip(notes, headings, strict=True)}
    # The others that share it may have come in earlier.
    files |= {(_first_heading(page.notes[:1000])[2], file_stem(page.source)) for page in stored if page.source}
    shared = Counter(words for words, _ in files)
    for note, (place, level, words) in zip(notes, headings, strict=True):
        is_untitled_clue = note.kind == "clue" and note.name_of("title") and not note.look("title")
        is_own = shared[words] <= (2 if level == 1 else 1) and not words.startswith(_PLACEHOLDERS)
        heading = words if is_own else ""
        title = printable(as_words(note.take("title"))) or heading or as_words(note.file.stem) or "Untitled"
        note.title = "" if is_untitled_clue else title[: limits.NAME_LENGTH].strip()
        lines = note.text.split("\n")
        if len(title) > limits.NAME_LENGTH:
            note.remarks.append(f"Its title is cut to {limits.NAME_LENGTH} characters.")
        elif level and not place and folded(words) == folded(note.title) != "" and lines[0] == without_asides(lines[0]):
            note.text = "\n".join(lines[1:]).strip()
