"""The words by which a type, a tag or a folder says what a note is."""

import re
from collections.abc import Iterable

from campaigns.basics.folding import folded

# Beside the casebook's pages, a file may be one of the last four. `prep` lists clocks and events, and has no page.
KINDS = {
    "person": "person persons people npc npcs character characters cast contact contacts witness witnesses ally allies",
    "place": "place places location locations locale locales settlement settlements region regions site sites",
    "foe": "foe foes monster monsters enemy enemies creature creatures bestiary villain villains antagonist "
    "antagonists adversary adversaries threat threats quarry",
    "scene": "scene scenes encounter encounters",
    "handout": "handout handouts prop props letter letters map maps",
    "note": "note notes",
    "hunter": "hunter hunters pc pcs",
    "clue": "",
    "notepad": "",
    "prep": "",
}
PAGE_KINDS = ("person", "place", "foe", "scene", "handout", "note")
LEAVE_OUT = "skip"
_BY_WORD = {word: kind for kind, words in KINDS.items() for word in words.split()}


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", folded(name).replace("'", ""))


def is_a_kind(name: str) -> bool:
    """It says nothing else: “03-Places”, but not “Monsters of the Deep”. “Notes” says nothing at all."""
    return len(words := _words(name)) == 1 and _BY_WORD.get(words[0], "note") != "note"


def kind_of_type(written: str) -> str:
    return folded(written) if folded(written) in KINDS else kind_among([written])


def kind_among(names: Iterable[str]) -> str:
    """That of the first whose last word is one, as in “Minor NPCs”."""
    return next((kind for words in map(_words, names) if words and (kind := _BY_WORD.get(words[-1]))), "")
