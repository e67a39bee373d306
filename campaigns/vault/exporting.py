"""Writing the casebook as a folder of Markdown, which reads in Obsidian and comes back as it is."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from campaigns.display import pictures
from campaigns.models import Campaign
from campaigns.seam.game import game_of
from campaigns.state.cache import table_of
from campaigns.state.pieces import (
    Clock,
    Clue,
    Event,
    Foe,
    Hunter,
    Note,
    Notepad,
    Paged,
    Piece,
    Scene,
    hunter_notes_key,
)
from campaigns.transfer.exporting import snapshot
from campaigns.vault import callouts, front_matter
from campaigns.vault.callouts import CLUE, READ, WEAKNESS, Callout, as_plain_text
from campaigns.vault.contents import PREP_FILE, Casebook, sort_of, title_of
from campaigns.vault.drafting import PAGE_KEYS, SCENE_KEYS
from campaigns.vault.files import file_stem
from campaigns.vault.paths import Paths
from campaigns.vault.prep import written_event
from campaigns.writing.links import LINK_OR_CODE, as_target, escaped, link_in, name_key

PICTURES_FOLDER = "Pictures"


def exported_files(campaign: Campaign) -> Iterator[tuple[str, bytes]]:
    """Each path, which stays inside the folder, and its content."""
    with snapshot():
        book = Casebook(table_of(campaign))
    writer = _Writer(book)
    for path, text in writer.notes():
        yield path, text.encode()
    for key, name in writer.picture_names.items():
        yield f"{PICTURES_FOLDER}/{name}", pictures.path_of(campaign.key, key).read_bytes()


class _Writer:
    def __init__(self, book: Casebook) -> None:
        self.book, self.game = book, game_of(book.table)
        self.picture_names: dict[str, str] = {}
        self._picture_paths = Paths()
        self._stems = Counter(name_key(file_stem(path)) for path in book.paths.values())
        scenes = sorted(book.all(Scene), key=lambda scene: scene.order)
        self._orders = {scene.key: place for place, scene in enumerate(scenes, 1)}

    def notes(self) -> Iterator[tuple[str, str]]:
        """In the order of their paths, so that the pictures get the same names each time."""
        theirs = {key: (title, text) for key, title, text in self.book.players_writing()}
        for key, path in sorted(self.book.paths.items(), key=lambda pair: pair[1]):
            if key in theirs:
                title, text = theirs[key]
                yield path, _file({"type": "note", "title": title}, title, as_plain_text(text))
            else:
                yield path, self._note(self.book.pieces[key], file_stem(path))
        if prep := self._prep():
            yield (
                PREP_FILE,
                front_matter.joined({"type": "prep", **prep}, "The clocks that no scene holds, and the events."),
            )

    def _note(self, piece: Piece, stem: str) -> str:
        if isinstance(piece, Notepad):
            return _file({"type": "notepad", "title": "Notepad"}, "Notepad", as_plain_text(piece.text))
        assert isinstance(piece, Paged | Clue | Hunter)
        keys: dict[str, Any] = {"type": sort_of(piece), "title": title_of(piece)}
        picture = self._picture(piece.picture, stem)
        keys |= _given(picture=picture and f"[[{picture}]]")
        if isinstance(piece, Clue):
            keys |= _given(about=[*filter(None, map(self._link, piece.about))], weakness=piece.is_weakness)
            return _file(keys, piece.title, as_plain_text(piece.text))
        clues = [
            callouts.written(Callout(WEAKNESS if clue.is_weakness else CLUE, escaped(clue.title), clue.text))
            for clue in self.book.callouts[piece.key]
        ]
        if isinstance(piece, Hunter):
            note = self.book.pieces.get(hunter_notes_key(piece.key))
            keys["sheet"] = _sorted(piece.sheet.model_dump(mode="json", exclude_defaults=True))
            return _file(keys, piece.name, as_plain_text(note.text if isinstance(note, Note) else ""), *clues)
        read, text = (self._with_picture_names(piece, one) for one in (piece.description, piece.notes))
        read = callouts.written(Callout(READ, "", read)) if read.strip() else ""
        return _file(keys | self._keys_of(piece), piece.page_title, read, as_plain_text(text), *clues)

    def _keys_of(self, page: Paged) -> dict[str, Any]:
        keys, taken = _given(aliases=page.other_names, public_name=page.called * bool(page.real_name)), PAGE_KEYS
        if isinstance(page, Scene):
            keys |= self._scene_keys(page)
            taken = taken | SCENE_KEYS | keys.keys()
        elif isinstance(page, Foe):
            keys |= _given(quarry=page.key == self.book.table.stage.quarry, **self.game.note_keys.written(page.sheet))
            taken = taken | {"quarry", *self.game.note_keys.foe_keys}
        return keys | front_matter.from_lines(page.properties, taken)

    def _scene_keys(self, scene: Scene) -> dict[str, Any]:
        held: dict[str, list[str]] = {"place": [], "cast": [], "clues": [], "clocks": []}
        own = {clue.key for clue in self.book.callouts[scene.key]}
        for key, count in scene.holds:
            if isinstance(piece := self.book.pieces.get(key), Clock):
                held["clocks"].append(self._clock(piece))
            elif key not in own and (link := self._link(key)):
                role = (
                    "clues" if isinstance(piece, Clue) else "place" if getattr(piece, "sort", "") == "place" else "cast"
                )
                held[role].append(link + f" ×{count}" * (count > 1))
        keys = _given(order=self._orders[scene.key], heading=scene.heading, situation=scene.named_situation)
        return keys | dict(scene.challenge) | _given(**{role: [*dict.fromkeys(some)] for role, some in held.items()})

    def _clock(self, clock: Clock) -> str:
        """A clock is known by its name, so the first of a name stands for all."""
        first = next(one for one in self.book.all(Clock) if name_key(one.name) == name_key(clock.name))
        return f"{first.name} {first.segments}{' public' * first.public}"

    def _prep(self) -> dict[str, Any]:
        scenes = self.book.all(Scene)
        held = {key for scene in scenes for key, _ in scene.holds}
        clocks = [
            {self._clock(one) for one in self.book.all(Clock) if (one.key in held) == is_held}
            for is_held in (False, True)
        ]
        wording = self.game.events
        events = {one.text or one.notes: written_event(wording, one) for one in self.book.all(Event)} if wording else {}
        return _given(clocks=sorted(clocks[0] - clocks[1]), events=list(events.values()))

    def _link(self, key: str) -> str:
        if path := self.book.paths.get(key):
            return f"[[{file_stem(path) if self._stems[name_key(file_stem(path))] == 1 else path.removesuffix('.md')}]]"
        piece = self.book.pieces.get(key)
        return f"[[{as_target(piece.title)}]]" if isinstance(piece, Clue) and piece.title else ""

    def _picture(self, key: str, stem: str) -> str:
        if key and key not in self.picture_names and pictures.path_of(self.book.table.key, key).exists():
            self.picture_names[key] = self._picture_paths.free([], stem, ".webp")
        return self.picture_names.get(key, "")

    def _with_picture_names(self, page: Paged, text: str) -> str:
        """Each is stored as WebP, so its file has another ending than the text gives."""

        def renamed(found: re.Match[str]) -> str:
            link = None if found["code"] else link_in(found)
            if not (link and (name := self._picture(page.attachments.get(link.file_key, ""), link.words))):
                return found[0]
            return found[0].replace(found["target"], name) if found["target"] else f"![{found['words']}]({quote(name)})"

        text = LINK_OR_CODE.sub(renamed, text) if page.attachments else text
        for name, key in sorted(page.attachments.items()):
            # One that is named in a rarer way is found again by its stem.
            if name in name_key(text):
                self._picture(key, name.rpartition("/")[2])
        return text


def _given(**keys: Any) -> dict[str, Any]:
    return {name: value for name, value in keys.items() if value}


def _sorted(value: Any) -> Any:
    """The databases keep a document's keys in different orders."""
    if isinstance(value, dict):
        return {name: _sorted(value[name]) for name in sorted(value)}
    return list(map(_sorted, value)) if isinstance(value, list) else value


def _file(keys: dict[str, Any], title: str, *parts: str) -> str:
    return front_matter.joined(keys, "\n\n".join(filter(None, (title and f"# {escaped(title)}", *parts))))
