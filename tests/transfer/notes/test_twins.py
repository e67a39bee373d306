"""What was undone, removed or renamed since the last import is still the same thing."""

import pytest

from campaigns.core.state.pieces import Clock, Clue, Event, Scene
from tests.support.book import links, read, write, write_note
from tests.support.play import called, state, undoable
from tests.transfer.notes.folders import asked, bring, bring_ticked, edited, example, last_import, previewed, titled

BARKEEP = "> [!read]\n> He polishes one glass all night.\n\nHe waters the gin, and sells names to the watch."
INN = {"NPCs/Barkeep.md": BARKEEP, "Places/Inn.md": "Low beams.\n\n> [!clue] Boot\n> A wet print by the cellar door."}


def renamed(files, old, new):
    return {new if path == old else path: text for path, text in files.items()}


def clues(cast):
    return [(clue.title, clue.text) for clue in cast.table.all(Clue) if clue.imported]


def test_importing_after_an_undo_keeps_players_notes_on_their_pages(cast, gm, player):
    bring(cast, INN)
    keys = [titled(cast, name).key for name in ("Barkeep", "Boot")]
    gm.do("reveal-page", page=keys[0], to=""), gm.do("reveal-clue", clue=keys[1])
    for key in keys:
        write_note(player, key, "I do not trust it.")
    gm.do("undo", entry=last_import(cast).key)
    bring(cast, edited(INN, "NPCs/Barkeep.md", "one glass", "two glasses"))
    assert all("I do not trust it." in read(player, key) for key in keys)
    assert "two glasses" in read(player, keys[0])
    assert len(clues(cast)) == 1


def test_what_nobody_touched_comes_in_afresh_after_an_undo(cast, gm):
    bring(cast, INN, kinds={"Places": "scene"})
    gm.do("undo", entry=last_import(cast).key)
    assert bring(cast, INN).fates == {"new": 2}
    assert titled(cast, "Inn").sort == "place"


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("page", "Dr Sato"),
        ("clue", "Salt water"),
        ("scene", "After hours"),
        ("clock", "High tide"),
        ("event", "The drain"),
    ],
)
def test_what_was_removed_stays_so_until_the_gm_asks_for_it(cast, gm, kind, name):
    bring(cast, example())
    types = {"clock": Clock, "event": Event}
    key, whole = (called(cast, types[kind], name) if kind in types else titled(cast, name)).key, state(cast)
    gm.do("remove", **{kind: key})
    assert not bring(cast, example()).changes_anything
    with undoable(cast):
        bring_ticked(cast, example())
    assert state(cast) == whole


def test_a_removed_page_stays_so_when_its_file_changes(cast, gm):
    bring(cast, INN)
    gm.do("remove", page=titled(cast, "Barkeep").key)
    assert not bring(cast, edited(INN, "NPCs/Barkeep.md", "gin", "rum")).changes_anything


def test_a_removed_page_can_come_in_as_a_scene(cast, gm):
    bring(cast, INN)
    gm.do("remove", page=titled(cast, "Barkeep").key)
    bring(cast, INN, kinds={"NPCs": "scene"})
    assert isinstance(titled(cast, "Barkeep"), Scene)


@pytest.mark.parametrize("root", ["Vault/", ""])
@pytest.mark.parametrize("files", [INN, {"NPCs/Barkeep.md": BARKEEP}], ids=["among others", "alone"])
def test_a_renamed_file_is_known_by_its_contents(cast, files, root):
    bring(cast, files, root)
    key, keys = titled(cast, "Barkeep").key, state(cast).keys()
    bring(cast, renamed(files, "NPCs/Barkeep.md", "NPCs/Tom Harker.md"), root)
    assert (titled(cast, "Tom Harker").key, state(cast).keys()) == (key, keys)


def test_a_renamed_file_is_known_though_its_page_was_rewritten_here(cast, gm):
    bring(cast, INN)
    key = titled(cast, "Barkeep").key
    gm.submit("edit-page", {"notes": "Mine.", "description": "Gone."}, page=key)
    bring(cast, renamed(INN, "NPCs/Barkeep.md", "NPCs/Tom Harker.md"))
    assert titled(cast, "Tom Harker").key == key


def test_links_to_a_files_old_name_still_lead_to_its_page(cast, gm):
    files = INN | {"NPCs/tom.md": "---\ntitle: The potboy\n---"}
    bring(cast, files)
    bring(cast, renamed(files, "NPCs/tom.md", "NPCs/Harker.md"))
    assert [key for _, key in links(gm, write(gm, "Mine", notes="[[tom]]"))] == [titled(cast, "The potboy").key]


def test_the_gm_can_say_that_a_file_which_reads_the_same_is_another_page(cast):
    bring(cast, INN)
    bring_ticked(cast, renamed(INN, "NPCs/Barkeep.md", "NPCs/Tom Harker.md"))
    assert titled(cast, "Tom Harker").key != titled(cast, "Barkeep").key


@pytest.mark.parametrize("text", [BARKEEP.replace("He waters", "Tom waters"), "Rewritten from nothing."])
def test_the_preview_asks_about_a_renamed_file_whose_text_has_changed(cast, text):
    bring(cast, INN)
    key, files = titled(cast, "Barkeep").key, {"Places/Inn.md": INN["Places/Inn.md"], "NPCs/Tom Harker.md": text}
    assert previewed(cast, files).fates == {"new": 1, "unchanged": 1}
    bring_ticked(cast, files)
    assert titled(cast, "Tom Harker").key == key


def test_a_copy_that_comes_without_the_rest_of_its_folder_is_asked_about(cast):
    bring(cast, INN | {"Places/Mill.md": "Damp."})
    plan = previewed(cast, {"NPCs/Second barkeep.md": BARKEEP})
    assert (plan.fates, [question.is_pressing for question in asked(plan)]) == ({"new": 1}, [True])


@pytest.mark.parametrize("text", ["A wet print by the cellar door.", "A wet print by the kitchen door."])
def test_a_retitled_clue_is_known_by_its_text(cast, text):
    bring(cast, INN)
    bring(cast, INN | {"Places/Inn.md": f"> [!clue] Footprint\n> {text}"})
    assert clues(cast) == [("Footprint", text)]


def test_the_preview_asks_about_a_retitled_clue_whose_text_has_changed(cast):
    bring(cast, INN)
    bring_ticked(cast, INN | {"Places/Inn.md": "> [!clue] Footprint\n> Size eleven."})
    assert clues(cast) == [("Footprint", "Size eleven.")]


def test_a_clue_that_moves_to_another_note_gets_no_twin(cast):
    bring(cast, INN)
    place, _, clue = INN["Places/Inn.md"].partition("\n\n")
    bring(cast, {"Places/Inn.md": place, "NPCs/Barkeep.md": f"{BARKEEP}\n\n{clue}"})
    assert titled(cast, "Boot").about == (titled(cast, "Barkeep").key,)
