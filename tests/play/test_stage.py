"""Scenes hold the stage."""

from string import ascii_uppercase

from campaigns.core.state.crowded_stage import MOST_OF_A_KIND
from campaigns.core.state.pieces import Clock, Clue, Foe, Scene
from tests.support.book import leaf, listed, read, write, write_clue, write_scene
from tests.support.cast import parse
from tests.support.play import called, regions, seen, state, undoable, unnoticed_by


def on_stage(gm):
    ids = parse("".join(regions(gm)[name] for name in ("foes", "clocks", "clues"))).xpath("//li/@id")
    return {one.partition("-")[2] for one in ids}


def test_start_swaps_the_stage_and_one_undo_swaps_it_back(cast, gm, player):
    by_hand = on_stage(gm)
    maud, kit, clue = write(gm, "Maud", True), write(gm, "Alder"), write_clue(gm, "Mud on the stair.")
    kitchen, nave = write_scene(gm, "Kitchen", maud, clue), write_scene(gm, "Nave", kit, clue)
    with unnoticed_by(player):
        gm.do("edit-clock", {"name": "The floor gives", "segments": 4, "public": "on"}, **{"for": kitchen})
    clock = called(cast, Clock, "The floor").key
    gm.do("start-scene", scene=kitchen)
    assert on_stage(gm) == by_hand | {maud, clue, clock}
    assert ["Maud" in seen(player, "foes"), "floor" in seen(player, "clocks"), "Mud" in player.page()] == [
        True,
        True,
        False,
    ]
    before, start = state(cast), gm.do("start-scene", scene=nave)
    assert (on_stage(gm), "Alder" in player.page(), maud in listed(player)) == (by_hand | {kit, clue}, False, True)
    gm.do("undo", entry=start.key)
    assert (state(cast), on_stage(gm), cast.table.scene.key) == (before, by_hand | {maud, clue, clock}, kitchen)


def test_three_of_a_foe_share_one_page_and_each_has_its_own_wounds(cast, gm, player):
    drowned = write(gm, "Tom Reed", sort="foe", public_name="Drowned man")
    gm.do("start-scene", scene=write_scene(gm, "Nave", (drowned, 3)))
    first, *others = cast.table.foes[-3:]
    assert gm.do("reveal-foe", foe=first.key, revealed=1, all=1).text == "Drowned man ×3 appears"
    gm.do("harm", foe=first.key, amount=2), gm.do("edit-page", {"public_name": "Ghoul"}, page=drowned)
    assert [(foe.name, foe.sheet.harm) for foe in cast.table.known_foes[-3:]] == [
        ("Ghoul 1", 2),
        ("Ghoul 2", 0),
        ("Ghoul 3", 0),
    ]
    assert (listed(player, q="ghoul"), cast.table.get(Foe, drowned).sheet.harm) == ([drowned], 0)
    with undoable(cast):
        gm.do("start-scene", scene=write_scene(gm, "Outside"))
    assert [cast.table.find(Foe, foe.key) for foe in (first, *others)] == [None] * 3


def test_what_is_pinned_stays_and_clearing_takes_all_the_rest(cast, gm):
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


def test_what_a_scenes_text_links_to_is_offered_for_its_list(cast, gm):
    maud, clue = write(gm, "Maud"), write_clue(gm, "Mud.", title="Four graves")
    scene = write_scene(gm, "Kitchen", notes="[[Maud]] and [[Maren Thistle]] see [[Four graves]], then [[Kitchen]].")
    assert leaf(gm, scene).xpath(".//li[starts-with(@id, 'offered-')]/@id") == [f"offered-{maud}", f"offered-{clue}"]
    gm.do("hold-linked", scene=scene), gm.do("remove", page=maud), gm.do("start-scene", scene=scene)
    assert (clue in on_stage(gm), "Its text links to" in read(gm, scene)) == (True, False)


def test_a_crowded_stage_draws_the_newest_dozen_and_counts_only_what_its_reader_knows(cast, gm, player):
    quarry = called(cast, Foe, "Mire eels").key
    gm.do("quarry", foe=quarry, quarry=1)
    for letter in ascii_uppercase[: MOST_OF_A_KIND + 2]:
        gm.do("edit-foe", {"name": f"Eel {letter}"})
        gm.do("reveal-foe", foe=called(cast, Foe, f"Eel {letter}").key, revealed=1)
    assert ("+4 more foes" in seen(gm, "foes"), "+3 more foes" in seen(player, "foes")) == (True, True)
    sexton = called(cast, Foe, "The Sexton").key
    assert (quarry in on_stage(gm), sexton in on_stage(gm)) == (True, False)
    assert f"thing={sexton}" in gm.dialog("on-stage", kind="foe").text
    gm.do("reveal-foe", foe=sexton, revealed=1)
    assert sexton in on_stage(gm)
    assert player.page().count('name="foe"') == MOST_OF_A_KIND + 1


def test_the_dashboard_gives_scripts_the_key_of_each_foe_and_of_the_open_scene(cast, gm):
    page = gm.page()
    assert all(f"do-reveal-foe?foe={foe.key}" in page for foe in cast.table.foes)
    assert f"do-edit-scene?scene={cast.table.scene.key}" in page


def test_scenes_are_ordered_under_headings_and_the_next_is_offered(cast, gm):
    belfry, supper, choir = (scene.key for scene in cast.table.all(Scene))
    one, two = write_scene(gm, "One", heading="Session 2"), write_scene(gm, "Two", heading="Session 3")
    late = write_scene(gm, "Late", heading="Session 2")
    assert listed(gm)[:6] == [belfry, supper, choir, one, late, two]
    assert "Next Supper" in seen(gm, "coming")
    with undoable(cast):
        gm.do("move-scene", scene=choir, before=supper)
    assert (listed(gm)[:6], "Next The Drowned Choir" in seen(gm, "coming")) == (
        [belfry, choir, supper, one, late, two],
        True,
    )
    gm.do("start-scene", scene=one)
    assert "Next Late" in seen(gm, "coming")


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
