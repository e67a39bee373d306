"""The sections of the casebook. Their words are stored, and stand in its addresses."""

from typing import NamedTuple


class Section(NamedTuple):
    word: str
    one: str
    many: str
    icon: str
    is_written_by_gm: bool = True


# In the order of the GM's index.
SECTIONS = {
    section.word: section
    for section in (
        Section("scene", "Scene", "Scenes", "scene"),
        Section("foe", "Foe", "Foes", "foe"),
        Section("person", "Person", "People", "person"),
        Section("place", "Place", "Places", "place"),
        Section("handout", "Handout", "Handouts", "picture"),
        Section("note", "Note", "Notes", "notes"),
        Section("clue", "Clue", "Clues", "clue"),
        Section("clock", "Clock", "Clocks", "clock"),
        Section("cell", "The cell’s page", "The cell’s pages", "edit", is_written_by_gm=False),
        Section("hunter", "Hunter", "Hunters", "people", is_written_by_gm=False),
        # These stand on the page that they are about, and in no list of their own.
        Section("jotting", "A note on", "Notes on pages", "message", is_written_by_gm=False),
        # Such a note, as its writer has it once its page has been hidden or removed. This word is not stored.
        Section("stray", "Your note", "Your notes on pages that are gone", "message", is_written_by_gm=False),
    )
}
# The sections whose pieces a scene can hold.
STAGED = ("place", "foe", "person", "handout", "note", "clue", "clock")
