"""Which stored piece each file is, so that importing again makes no twins."""

from collections import Counter, defaultdict
from collections.abc import Callable
from difflib import SequenceMatcher

from campaigns.basics.keys import fingerprint
from campaigns.state.pieces import Clue, Hunter, Importable, Notepad, Piece
from campaigns.vault.contents import Casebook, title_of
from campaigns.vault.drafting import Drafted
from campaigns.vault.files import file_stem
from campaigns.vault.notes import FileNote
from campaigns.writing.links import name_key

ALIKE = 0.75


def root_for(book: Casebook, root: str, notes: list[FileNote]) -> str:
    """A folder that has been renamed, or zipped under another name, is still the one of which half is in it."""
    paths, stored, shared = {note.file.path.casefold() for note in notes}, Counter[str](), Counter[str]()
    for its_root, _, path in (piece.source.partition("/") for piece in book.all(Importable) if piece.source):
        stored[its_root] += 1
        shared[its_root] += path.casefold() in paths
    likely = [name for name, count in shared.most_common() if count and 2 * count >= min(len(paths), stored[name])]
    return root if shared[root] or not likely else likely[0]


def _family(kind: str) -> str:
    return kind if kind in (Hunter.kind, Clue.kind, Notepad.kind) else "page"


def _tail(path: str) -> str:
    return file_stem(path).casefold()


def matches(book: Casebook, root: str, notes: list[FileNote]) -> dict[str, Piece]:
    """By the path of each file that has one. The surest ways come first, and each piece is found once."""
    pieces: list[Piece] = [*book.pages, *book.all(Clue), *book.all(Hunter), *book.all(Notepad)]
    found: dict[str, Piece] = {}

    def source(piece: Piece) -> str:
        return str(getattr(piece, "source", "")).casefold()

    def whole(note: FileNote) -> str:
        return f"{root}/{note.file.path}".casefold()

    def pair(
        of_piece: Callable[[Piece], str],
        of_note: Callable[[FileNote], str],
        fits: Callable[[Piece, FileNote], bool] = lambda *_: True,
    ) -> None:
        taken, free = {piece.key for piece in found.values()}, defaultdict(list)
        for piece in (piece for piece in pieces if piece.key not in taken and of_piece(piece)):
            free[_family(piece.kind), of_piece(piece)].append(piece)
        for note in (note for note in notes if note.file.path not in found):
            alike = free[_family(note.kind), of_note(note)]
            if match := next((piece for piece in alike if fits(piece, note)), None):
                found[note.file.path] = alike.pop(alike.index(match))

    def is_part_of_it(piece: Piece, note: FileNote) -> bool:
        """One of the two was imported without the folders above it."""
        short, long = sorted((source(piece).strip("/"), whole(note).strip("/")), key=len)
        return f"/{long}".endswith(f"/{short}")

    def has_moved(piece: Piece, note: FileNote) -> bool:
        """Files with no folder around them are the earlier ones only if some of them have kept their paths."""
        return source(piece).startswith(f"{root}/".casefold()) and bool(root or unmoved)

    def has_moved_with_its_name(piece: Piece, note: FileNote) -> bool:
        """Two files may share a name by chance, and a new secret must not land on a page that players know."""
        has_its_title = getattr(piece, "imported", {}).get("title") == fingerprint(note.title)
        return has_moved(piece, note) and (has_its_title or not getattr(piece, "readers", ()))

    def exported_as(piece: Piece) -> str:
        """An export gives a file to what was written here, and may have to change a path."""
        path = book.paths.get(piece.key, "").casefold()
        return "" if path == source(piece).partition("/")[2] else path

    pair(source, whole)
    unmoved = len(found)
    pair(exported_as, lambda note: note.file.path.casefold())
    pair(lambda piece: _tail(source(piece)), lambda note: _tail(note.file.path), is_part_of_it)
    pair(lambda piece: _tail(source(piece)), lambda note: _tail(note.file.path), has_moved_with_its_name)
    pair(
        lambda piece: name_key(title_of(piece)) or piece.kind * isinstance(piece, Notepad),
        lambda note: note.kind if note.kind == Notepad.kind else name_key(note.title),
        lambda piece, note: not source(piece) or has_moved(piece, note) or isinstance(piece, Notepad),
    )
    # A hunter keeps no path, and their player may have renamed them.
    pair(
        lambda piece: piece.kind * isinstance(piece, Hunter),
        lambda note: note.kind,
        lambda piece, note: note.title in getattr(piece, "former_names", ()),
    )
    return found


def _is_reworded(old: Clue, new: Clue) -> bool:
    """Taking another clue for one that players know would reveal it."""
    return not old.readers or SequenceMatcher(None, old.text.split(), new.text.split()).ratio() >= ALIKE


def match_clues(book: Casebook, drafts: list[Drafted], found: dict[str, Piece]) -> None:
    """Gives the clues in each note the keys of its stored ones: by title or text, then the untitled in turn."""
    taken, by_page = {piece.key for piece in found.values()}, defaultdict(list)
    for clue in (clue for clue in book.all(Clue) if clue.key not in taken and not clue.source):
        # The GM may have said since that it is about other pages, or none.
        by_page[clue.imported.get("home") or "".join(clue.about[:1])].append(clue)
    ways: list[Callable[[Clue, Clue], object]] = [
        lambda old, new: new.title and (old.title == new.title or old.imported.get("title") == fingerprint(new.title)),
        lambda old, new: old.text.strip() == new.text or old.imported.get("text") == fingerprint(new.text),
        lambda old, new: old.imported and not (old.title or new.title) and _is_reworded(old, new),
    ]
    for drafted in drafts:
        # A clue in the notepad's file is about no page.
        free, keys = by_page["" if isinstance(drafted.piece, Notepad) else drafted.key], dict[str, str]()
        for is_the_same in ways:
            for clue in (clue for clue in drafted.clues if clue.key not in keys):
                if old := next((old for old in free if is_the_same(old, clue)), None):
                    keys[clue.key] = free.pop(free.index(old)).key
        drafted.clues = [clue.model_copy(update={"key": keys.get(clue.key, clue.key)}) for clue in drafted.clues]
