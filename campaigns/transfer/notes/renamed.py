"""Recognising a renamed file by its contents."""

import re
from collections import Counter, defaultdict

from campaigns.core.state.pieces import Clue, Paged
from campaigns.core.util.keys import fingerprint
from campaigns.transfer.notes.contents import Casebook, excerpt, title_of
from campaigns.transfer.notes.files import Folder
from campaigns.transfer.notes.gone import Gone
from campaigns.transfer.notes.likeness import alike_pairs, words_in
from campaigns.transfer.notes.matching import Matches, family_of
from campaigns.transfer.notes.notes import FileNote
from campaigns.transfer.notes.questions import Questions, Side

# An import may have taken a note's first heading and a picture out of its text, so comparisons ignore those.
_TAKEN_OUT = re.compile(r"\A#[^\n]*|!\[\[[^\[\]\n]{1,400}\]\]|!\[[^\[\]\n]{0,400}\]\([^()\n]{1,400}\)")


def match_renamed(found: Matches, book: Casebook, gone: Gone, folder: Folder, questions: Questions) -> None:
    """`folder.root` must be the root under which the folder's pages are stored. Loose files may match any root."""
    paths = {f"{folder.root}/{file.path}".casefold() for file in folder.files}
    stored = [*book.pages, *book.all(Clue), *(one for one in gone.pieces.values() if isinstance(one, Paged | Clue))]
    its_own = {one.key for one in stored if one.source.startswith(f"{folder.root}/")}
    free = {one.key for one in found.free(stored)}
    lost = [one for one in stored if one.key in free and one.source and one.source.casefold() not in paths]
    for family in ("page", Clue.kind):
        old = {
            one.key: one for one in lost if family_of(one.kind) == family and (one.key in its_own or not folder.root)
        }
        new = {path: note for path, note in found.waiting().items() if family_of(note.kind) == family}
        if old and new:
            _Renamed(found, book, old, new, questions).match(its_own)


class _Renamed:
    def __init__(
        self,
        found: Matches,
        book: Casebook,
        old: dict[str, Paged | Clue],
        new: dict[str, FileNote],
        questions: Questions,
    ) -> None:
        self.found, self.old, self.new, self.questions = found, old, new, questions
        clues = defaultdict(list)
        for clue in book.all(Clue):
            clues[clue.imported.get("home")].append(clue.text)
        self.old_texts = {
            key: _joined(one.players_text, one.notes if isinstance(one, Paged) else "", *clues[key])
            for key, one in old.items()
        }
        self.new_texts = {
            path: _joined(note.read, note.text, *(clue.text or clue.title for clue in note.clues))
            for path, note in new.items()
        }

    def match(self, its_own: set[str]) -> None:
        """If only part of the folder was sent, a file with the same words may be a copy, so the GM is asked."""
        same = self._unchanged()
        is_whole = 2 * len(its_own & ({one.key for one in self.found.found.values()} | same.keys())) >= len(its_own)
        for key, path in same.items():
            self._settle(key, path, is_sure=is_whole and key in its_own)
        for key, path, _ in list(alike_pairs(self.old_texts, self.new_texts)):
            self._settle(key, path, is_sure=False)
        for key, path in self._alone_in_their_folders() if is_whole else ():
            self._settle(key, path, is_sure=False)

    def _unchanged(self) -> dict[str, str]:
        """Returns, by a page's key, the one file that has its words, now or as imported. Ties are left out."""
        keys, paths = defaultdict[object, list[str]](list), defaultdict[object, list[str]](list)
        for key, piece in self.old.items():
            keys[fingerprint(" ".join(words_in(self.old_texts[key])))].append(key)
            keys[piece.imported.get("description"), piece.imported.get("notes")].append(key)
        for path, note in self.new.items():
            if words := " ".join(words_in(self.new_texts[path])):
                paths[fingerprint(words)].append(path)
            if note.read or note.text:
                paths[fingerprint(note.read), fingerprint(note.text)].append(path)
        by_path = {some[0]: keys[sign][0] for sign, some in paths.items() if len(some) == len(keys[sign]) == 1}
        return {key: path for path, key in by_path.items()}

    def _alone_in_their_folders(self) -> list[tuple[str, str]]:
        """Pairs a page with a file where its folder has lost exactly one file and gained exactly one."""
        old = [
            (self.old[key].source.partition("/")[2].rpartition("/")[0], key)
            for key in self.old_texts
            if self.old[key].present
        ]
        new = [(self.new[path].file.folder, path) for path in self.new_texts]
        gone, come, keys = Counter(folder for folder, _ in old), Counter(folder for folder, _ in new), dict(old)
        return [(keys[folder], path) for folder, path in new if gone[folder] == come[folder] == 1]

    def _settle(self, key: str, path: str, *, is_sure: bool) -> None:
        piece, note = self.old[key], self.new[path]
        old_text, new_text, was = self.old_texts.pop(key), self.new_texts.pop(path), piece.source.partition("/")[2]
        if is_sure:
            words = f"It reads as {was} did, and keeps that page."
            is_it = not self.questions.ask(path, words, "It is another page", key=key, is_pressing=False)
        else:
            sides = Side(f"{title_of(piece)}, from {was}", excerpt(old_text)), Side(note.title, excerpt(new_text))
            words = "Is this a page that you have, under a new name? If you leave this, it becomes a new page."
            is_it = self.questions.ask(path, words, "It is the same page", *sides, key=key)
        if is_it:
            self.found.pair(path, piece)


def _joined(*texts: str) -> str:
    return "\n".join(_TAKEN_OUT.sub("", text) for text in texts)
