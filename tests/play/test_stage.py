"""Scenes hold the stage."""

from string import ascii_uppercase

import pytest

from campaigns.core.state.crowded_stage import MOST_OF_A_KIND
from campaigns.core.state.pieces import Clock, Clue, Foe, Scene
from tests.support.book import listed, page_view, read, write, write_clue, write_scene
from tests.support.cast import parse
from tests.support.play import called, regions, seen, state, undoable, unnoticed_by


def on_stage(gm):
    ids = parse("".join(regions(gm)[name] for name in ("foes", "clocks", "clues"))).xpath("//li/@id")
    return {one.partition("-")[2] for one in ids}


def test_starting_a_scene_swaps_the_stage_in_one_undoable_step(cast, gm, player):
    by_hand = on_stage(gm)
    maud, kit, clue = write(gm, "Maud", True), write(gm, "Alder"), write_clue(gm, "Mud on the stair.")
    kitchen, nave = write_scene(gm, "Kitchen", maud, clue), write_scene(gm, "Nave", kit, clue)
    with unnoticed_by(player):
        gm.do("edit-clock", {"name": "The floor gives", "segments": 4, "public": "on"}, **{"for": kitchen})
    clock = called(cast, Clock, "The floor").key
    gm.do("start-scene", scene=kitchen)
    assert on_stage(gm) == by_hand | {maud, clue, clock}
    assert "Maud" in seen(player, "foes")
    assert "floor" in seen(player, "clocks")
    assert "Mud" not in player.page()
    before, start = state(cast), gm.do("start-scene", scene=nave)
    assert on_stage(gm) == by_hand | {kit, clue}
    assert "Alder" not in player.page()
    assert maud in listed(player)
    gm.do("undo", entry=start.key)
    assert (state(cast), on_stage(gm), cast.table.scene.key) == (before, by_hand | {maud, clue, clock}, kitchen)


@pytest.fixture
def drowned(gm):
    """The page of a foe, three of whom are on the stage."""
    key = write(gm, "Tom Reed", sort="foe", public_name="Drowned man")
    gm.do("start-scene", scene=write_scene(gm, "Nave", (key, 3)))
    return key


def test_copies_of_a_foe_share_one_page(cast, gm, player, drowned):
    assert gm.do("reveal-foe", foe=cast.table.foes[-3].key, revealed=1, all=1).text == "Drowned man ×3 appears"
    gm.do("edit-page", {"public_name": "Ghoul"}, page=drowned)
    assert [foe.name for foe in cast.table.known_foes[-3:]] == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]
    assert listed(player, q="ghoul") == [drowned]


def test_each_copy_of_a_foe_has_its_own_wounds(cast, gm, drowned):
    gm.do("harm", foe=cast.table.foes[-3].key, amount=2)
    gm.do("edit-page", {"public_name": "Ghoul"}, page=drowned)
    assert [foe.sheet.harm for foe in cast.table.foes[-3:]] == [2, 0, 0]
    assert cast.table.get(Foe, drowned).sheet.harm == 0


def test_copies_of_a_foe_go_with_their_scene(cast, gm, drowned):
    copies = cast.table.foes[-3:]
    gm.do("reveal-foe", foe=copies[0].key, revealed=1, all=1), gm.do("harm", foe=copies[0].key, amount=2)
    with undoable(cast):
        gm.do("start-scene", scene=write_scene(gm, "Outside"))
    assert [cast.table.find(Foe, foe.key) for foe in copies] == [None] * 3


def test_what_is_pinned_stays_on_the_stage_until_it_is_unpinned(cast, gm):
    crake, maud = write(gm, "Crake", sort="foe"), write(gm, "Maud")
    gm.do("start-scene", scene=write_scene(gm, "Nave", crake, maud))
    gm.do("pin", thing=crake, pinned=1)
    gm.do("start-scene", scene=write_scene(gm, "Belfry"))
    assert {crake, maud} & on_stage(gm) == {crake}
    with undoable(cast):
        gm.do("clear-stage")
    assert on_stage(gm) == {crake}
    gm.do("pin", thing=crake), gm.do("start-scene", scene=write_scene(gm, "Rain"))
    assert on_stage(gm) == set()


def test_what_the_gm_brings_on_by_hand_outlasts_the_scene_that_once_held_it(gm):
    maud = write(gm, "Maud")
    gm.do("start-scene", scene=write_scene(gm, "Kitchen", maud))
    gm.do("take-off", thing=maud)
    assert f"do-bring-on?thing={maud}" in gm.dialog("find", q="maud").text
    gm.do("bring-on", thing=maud), gm.do("start-scene", scene=write_scene(gm, "Nave"))
    assert maud in on_stage(gm)


def test_what_a_scenes_text_links_to_is_offered_for_its_list(gm):
    maud, clue = write(gm, "Maud"), write_clue(gm, "Mud.", title="Four graves")
    scene = write_scene(gm, "Kitchen", notes="[[Maud]] and [[Maren Thistle]] see [[Four graves]], then [[Kitchen]].")
    assert page_view(gm, scene).xpath(".//li[starts-with(@id, 'offered-')]/@id") == [
        f"offered-{maud}",
        f"offered-{clue}",
    ]
    gm.do("hold-linked", scene=scene), gm.do("remove", page=maud), gm.do("start-scene", scene=scene)
    assert clue in on_stage(gm)
    assert "Its text links to" not in read(gm, scene)


def test_a_crowded_stage_draws_the_newest_dozen_that_its_reader_knows(cast, gm, player):
    quarry = called(cast, Foe, "Mire eels").key
    gm.do("quarry", foe=quarry, quarry=1)
    for letter in ascii_uppercase[: MOST_OF_A_KIND + 2]:
        gm.do("edit-foe", {"name": f"Eel {letter}"})
        gm.do("reveal-foe", foe=called(cast, Foe, f"Eel {letter}").key, revealed=1)
    assert "+4 more foes" in seen(gm, "foes")
    assert "+3 more foes" in seen(player, "foes")
    sexton = called(cast, Foe, "The Sexton").key
    assert quarry in on_stage(gm)
    assert sexton not in on_stage(gm)
    assert f"thing={sexton}" in gm.dialog("on-stage", kind="foe").text
    gm.do("reveal-foe", foe=sexton, revealed=1)
    assert sexton in on_stage(gm)
    assert player.page().count('name="foe"') == MOST_OF_A_KIND + 1


def test_the_dashboard_gives_scripts_the_key_of_each_foe(cast, gm):
    page = gm.page()
    assert all(f"do-reveal-foe?foe={foe.key}" in page for foe in cast.table.foes)


def test_the_dashboard_gives_scripts_the_key_of_the_open_scene(cast, gm):
    page = gm.page()
    assert f"do-edit-scene?scene={cast.table.scene.key}" in page


def write_later_sessions(gm):
    headings = {"One": "Session 2", "Two": "Session 3", "Late": "Session 2"}
    return [write_scene(gm, title, heading=heading) for title, heading in headings.items()]


def test_scenes_are_ordered_under_their_headings(cast, gm):
    prepared = [scene.key for scene in cast.table.all(Scene)]
    one, two, late = write_later_sessions(gm)
    assert listed(gm)[:6] == [*prepared, one, late, two]


def test_the_next_scene_under_the_same_heading_is_offered(gm):
    one, _, _ = write_later_sessions(gm)
    assert "Next Supper" in seen(gm, "coming")
    gm.do("start-scene", scene=one)
    assert "Next Late" in seen(gm, "coming")


def test_a_moved_scene_comes_in_its_new_place(cast, gm):
    belfry, supper, choir = (scene.key for scene in cast.table.all(Scene))
    one, two, late = write_later_sessions(gm)
    with undoable(cast):
        gm.do("move-scene", scene=choir, before=supper)
    assert listed(gm)[:6] == [belfry, choir, supper, one, late, two]
    assert "Next The Drowned Choir" in seen(gm, "coming")


def test_the_screen_has_the_clue_that_was_revealed_last(cast, gm, screen):
    for start in ("A pawn", "Eleven"):
        gm.do("reveal-clue", clue=called(cast, Clue, start).key, to="")
        assert seen(screen, "clues").startswith(f"The newest clue {start}")


def test_a_clue_from_off_the_stage_is_on_the_screen_until_the_next_scene(cast, gm, screen):
    clue = write_clue(gm, "Wet boots")
    with undoable(cast):
        gm.do("reveal-clue", clue=clue, to="")
    assert "Wet boots" in seen(screen, "clues")
    gm.do("start-scene", scene=write_scene(gm, "Later"))
    assert "Wet boots" not in seen(screen, "clues")
