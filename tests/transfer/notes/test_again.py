"""Importing again updates, makes no twins, and keeps what happened in play."""

import pytest

from campaigns.core.live.transaction import changing
from tests.support.book import listed, read, write, write_note
from tests.support.play import refusal, state, undoable
from tests.transfer.notes.folders import bring, edited, example, last_import, picture, titled

SATO = "People/sato.md"


@pytest.fixture
def files(cast):
    bring(cast, files := example())
    return files


def test_the_same_notes_change_nothing_under_any_name(cast, files):
    before = state(cast), cast.entries.count()
    for root in ("Vault/", "Vault copy/", ""):
        assert bring(cast, files, root).fates == {"unchanged": 5}
    assert (state(cast), cast.entries.count()) == before


def test_an_update_keeps_what_happened_in_play(cast, gm, player, files):
    sato, foe, clue = (titled(cast, name).key for name in ("Dr Sato", "Ferryman", "Salt water"))
    gm.do("reveal-page", page=sato, to="")
    gm.do("reveal-clue", clue=clue)
    write_note(player, sato, "I do not trust her.")
    gm.do("start-scene", scene=titled(cast, "After hours").key)
    gm.do("mark", foe=foe, track="health", kind="aggravated", amount=2)
    files = edited(edited(files, SATO, "small", "tall"), SATO, "two miles", "ten miles")
    keys = state(cast).keys()
    with undoable(cast):
        plan = bring(cast, edited(files, "Foes/Ferryman.md", "health: 8", "health: 10"))
    assert (plan.fates, state(cast).keys()) == ({"updated": 2, "unchanged": 3}, keys)
    assert all(words in read(player, sato) for words in ("A tall woman", "I do not trust her."))
    assert "ten miles" in read(player, clue)
    foe = titled(cast, "Ferryman")
    assert (foe.sheet.health.boxes, foe.sheet.health.aggravated, foe.in_play) == (10, 2, True)


def test_a_clash_is_asked_about_until_the_files_is_taken(cast, gm, files):
    gm.submit("edit-page", {"notes": "Mine."}, page=titled(cast, "Dr Sato").key)
    assert bring(cast, edited(files, SATO, "small", "tall")).clashes == 0
    files = edited(files, SATO, "a body", "two bodies")
    for _ in range(2):
        [line] = (line for line in bring(cast, files).lines if line.clashes)
        assert (line.clashes, titled(cast, "Dr Sato").notes) == (["GM’s text"], "Mine.")
    bring(cast, files, replacing={line.mark})
    assert "two bodies" in titled(cast, "Dr Sato").notes
    assert bring(cast, files).fates == {"unchanged": 5}


def test_a_clue_that_clashes_in_two_parts_is_named_once(cast):
    files = {"Pier.md": "> [!clue] Print\n> ![[a.png]] A boot.", "a.png": picture(), "b.png": picture("blue")}
    bring(cast, files)
    clue = titled(cast, "Print")
    with changing(cast.table, "gm") as change:
        change.set(clue, "text", "A hoof.")
        change.set(clue, "picture", "")
    [line] = bring(cast, edited(files, "Pier.md", "![[a.png]] A boot", "![[b.png]] A shoe")).lines
    assert line.clashes == ["“Print”"]


@pytest.mark.parametrize("root", ["Vault/", ""])
@pytest.mark.parametrize("path", ["People/Dead/sato.md", "People/Doctor Sato.md"])
def test_a_moved_or_renamed_file_keeps_its_page(cast, root, path):
    bring(cast, files := example(), root)
    keys = state(cast).keys()
    files[path] = files.pop(SATO)
    bring(cast, files, root)
    assert (state(cast).keys(), titled(cast, "Dr Sato").source.partition("/")[2]) == (keys, path)


def test_a_file_that_comes_again_by_itself_changes_nothing(cast):
    place = "## Summary\n> [!read]\n> ![[a.png]] Wet.\n\n![[b.png]]\n\n> [!clue] Print\n> ![[a.png]] A boot."
    scene = "---\ncast: ['[[sato]]']\n---\nDark."
    files = {"Places/Pier.md": place, "Places/Inn.md": "## Summary", "Scenes/One.md": scene, SATO: "# Dr Sato"}
    bring(cast, files | {"a.png": picture(), "b.png": picture("blue")})
    before = state(cast)
    for name, text in (("Pier.md", place), ("One.md", scene)):
        assert bring(cast, {name: text}, root="").fates == {"unchanged": 1}
    assert state(cast) == before


def test_a_page_that_was_written_here_gets_no_twin(cast, gm):
    key = write(gm, "Dr Sato", sort="person")
    bring(cast, example())
    assert (titled(cast, "Dr Sato").key, titled(cast, "Salt water").about) == (key, (key,))


def test_a_renamed_hunter_gets_no_twin(cast, files):
    hunter = titled(cast, "Ines")
    with changing(cast.table, "gm") as change:
        change.set(hunter, "name", "Inés Vega")
        change.set(hunter, "former_names", ("Ines",))
    assert not bring(cast, files).changes_anything


def test_one_undo_takes_it_all_out(cast, gm):
    pages = listed(gm)
    bring(cast, example())
    gm.do("undo", entry=last_import(cast).key)
    assert [key for key in listed(gm) if key != titled(cast, "Ines").key] == pages
    assert titled(cast, "Ines").retired


def test_one_restore_brings_it_all_back(cast, gm, files):
    entry, after, imported = last_import(cast), state(cast), listed(gm)
    gm.do("undo", entry=entry.key)
    gm.do("restore", entry=entry.key)
    assert (state(cast), listed(gm)) == (after, imported)


def test_an_import_that_was_undone_can_be_made_again(cast, gm, files):
    gm.do("undo", entry=last_import(cast).key)
    bring(cast, files)
    assert not titled(cast, "Ines").retired
    assert "trained under" in read(gm, titled(cast, "Ines").key)
    assert titled(cast, "Salt water").about == (titled(cast, "Dr Sato").key,)


def test_two_notepads_with_clues_settle_after_one_import(cast):
    files = {f"{name}.md": f"---\ntype: notepad\n---\n{name}\n> [!clue] On {name}\n> Seen." for name in "AB"}
    assert [line.kind for line in bring(cast, files, replaces_all=True).lines] == ["notepad", "note"]
    assert not bring(cast, files).changes_anything


def test_an_undone_import_is_not_restored_beside_the_one_made_in_its_place(cast, gm, files):
    first = last_import(cast)
    gm.do("undo", entry=first.key)
    bring(cast, files)
    assert "First undo “Imported" in refusal(gm, "restore", entry=first.key)[1]
