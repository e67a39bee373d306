"""Matching the clue callouts in notes with stored clues, so that importing again makes no duplicates."""

from collections import defaultdict
from collections.abc import Collection

from campaigns.core.state.pieces import Clue, Notepad
from campaigns.core.util.keys import fingerprint
from campaigns.core.util.right_of_way import standing_aside
from campaigns.transfer.notes.contents import Casebook, excerpt
from campaigns.transfer.notes.drafting import Drafted
from campaigns.transfer.notes.gone import Gone
from campaigns.transfer.notes.likeness import ALIKE, alike_pairs
from campaigns.transfer.notes.pairing import Pairing
from campaigns.transfer.notes.questions import Questions, Side


def match_clues(
    book: Casebook, gone: Gone, drafts: list[Drafted], taken: Collection[str], questions: Questions
) -> None:
    """Gives each drafted clue the key of the stored clue that it matches. Stored clues in `taken` are not used."""
    stored = [one for one in (*book.all(Clue), *gone.pieces.values()) if isinstance(one, Clue) and one.key not in taken]
    # A clue in the notepad's file is about no page.
    homes = {clue.key: "" if isinstance(one.piece, Notepad) else one.key for one in drafts for clue in one.clues}
    found = Pairing[Clue, Clue]({clue.key: clue for drafted in drafts for clue in drafted.clues})

    def by(*parts: str) -> None:
        found.by(
            stored,
            lambda old: [(_home(old), marks) for marks in _marks_ever(old, parts)],
            lambda new: [(homes[new.key], _marks(new, parts))] if getattr(new, parts[0]) else [],
        )

    # Matching by text comes before matching by title, because the GM may have renumbered the clues.
    by("text", "title")
    by("text")
    by("title")
    # A clue may have moved from one of these notes to another.
    imported = {drafted.key for drafted in drafts}
    moved = [old for old in stored if old.imported.get("home") in imported]
    found.by(moved, lambda old: _marks_ever(old, ("text",)), lambda new: [_marks(new, ("text",))])
    by_home = defaultdict(list)
    for old in (old for old in found.free(stored) if old.imported and not old.source):
        by_home[_home(old)].append(old)
    for drafted in standing_aside(drafts):
        if new := {clue.key: clue for clue in drafted.clues if clue.key not in found.found}:
            old_ones = {old.key: old for old in by_home.pop(homes[next(iter(new))], ())}
            _match_reworded(found, old_ones, new, drafted.note.file.path, questions)
        drafted.clues = [one.model_copy(update={"key": found.found.get(one.key, one).key}) for one in drafted.clues]


def _home(clue: Clue) -> str:
    """Returns the key of the page whose note held the clue. `about` is a fallback, as the GM may have edited it."""
    return clue.imported.get("home") or "".join(clue.about[:1])


def _marks(clue: Clue, parts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(fingerprint(getattr(clue, part).strip()) for part in parts)


def _marks_ever(clue: Clue, parts: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Returns the fingerprints of these parts as they are now, and as they were at the last import."""
    return [_marks(clue, parts), tuple(clue.imported.get(part, "") for part in parts)]


def _match_reworded(
    found: Pairing[Clue, Clue], old: dict[str, Clue], new: dict[str, Clue], path: str, questions: Questions
) -> None:
    """Matches reworded clues. A wrong match could reveal a new clue, so the GM is asked unless little has changed."""

    def settle(old_key: str, new_key: str, *, is_sure: bool) -> None:
        before, after = old.pop(old_key), new.pop(new_key)
        sides = (Side(one.title or "A clue", excerpt(one.text)) for one in (before, after))
        words = "Is this a clue that you have, reworded? If you leave this, it becomes a new clue."
        label = "It is the same clue, and players get the new words" if before.readers else "It is the same clue"
        if is_sure or questions.ask(path, words, label, *sides, key=old_key):
            found.pair(new_key, before)

    texts = ({key: clue.text for key, clue in clues.items()} for clues in (old, new))
    for old_key, new_key, likeness in alike_pairs(*texts):
        is_known_and_retitled = old[old_key].readers and old[old_key].title != new[new_key].title
        settle(old_key, new_key, is_sure=likeness >= ALIKE and not is_known_and_retitled)
    hidden = [key for key, clue in old.items() if clue.present and not (clue.title or clue.readers)]
    for old_key, new_key in zip(hidden, [key for key, clue in new.items() if not clue.title], strict=False):
        settle(old_key, new_key, is_sure=True)
    present = [key for key, clue in old.items() if clue.present]
    if len(present) == len(new) == 1:
        settle(present[0], next(iter(new)), is_sure=False)
