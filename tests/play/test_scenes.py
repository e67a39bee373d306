"""Scenes, rounds and the GM's own clocks."""

from campaigns.core.state.pieces import Clock, Foe, Scene
from tests.support.play import ODD_NAMES, called, lines, listen, refusal, regions, seen, undoable, unnoticed_by


def test_a_scene_is_secret_until_it_starts(cast, gm, player, screen):
    with unnoticed_by(player, screen):
        gm.submit("edit-scene", {"title": ODD_NAMES[0], "challenge.tier": 4, "description": "Cold", "notes": "A trap"})
    with undoable(cast):
        gm.do("start-scene", scene=called(cast, Scene, "Zoë").key)
    assert cast.table.scene.challenge.tier == 4
    assert ODD_NAMES[0] in seen(screen, "scene")


def test_a_scenes_description_is_drawn_as_safe_markdown(gm, screen):
    gm.submit("edit-scene", {"title": "Crypt", "description": "*Cold* <script>x</script>", "start": "on"})
    assert "<em>Cold</em>" in regions(screen)["scene"]
    assert "<script" not in regions(screen)["scene"]


def test_a_scenes_notes_stay_secret_once_it_starts(cast, gm, player, screen):
    listen(player, screen)
    gm.submit("edit-scene", {"title": "Crypt", "notes": "A trap"})
    with undoable(cast):
        gm.do("start-scene", scene=called(cast, Scene, "Crypt").key)
    assert "A trap" in seen(gm, "scene")
    assert "A trap" not in "".join(player.frames + screen.frames)


def test_starting_the_next_scene_ends_the_rounds(cast, gm):
    gm.do("round", number=1)
    with undoable(cast):
        gm.submit("edit-scene", {"title": "Next", "start": "on"})
    assert (cast.table.scene.title, cast.table.stage.round) == ("Next", 0)


def test_the_open_scene_cannot_be_removed(cast, gm):
    assert refusal(gm, "remove", scene=cast.table.scene.key) == (409, "That scene is being played. End it first.")


def test_ending_a_scene_ends_the_rounds(cast, gm):
    gm.do("round", number=1)
    with undoable(cast):
        assert lines(gm.do("end-scene")) == ["Momentum Rounds end"]
    assert (cast.table.scene, cast.table.stage.round) == (None, 0)
    assert refusal(gm, "end-scene") == (200, "No scene is open.")


def test_nobody_is_marked_outside_the_rounds(player):
    assert refusal(player, "acted", acted=1) == (409, "Momentum Rounds are off.")


def test_a_player_marks_only_their_own_turn(gm, player, other_player):
    gm.do("round", number=1)
    assert refusal(player, "acted", acted=1, hunter=other_player.label)[0] == 403


def test_a_hidden_foes_turn_is_marked_in_secret(cast, gm, player):
    sexton = called(cast, Foe, "The Sexton").key
    gm.do("round", number=1)
    player.do("acted", acted=1)
    with unnoticed_by(player):
        gm.do("acted", acted=1, foe=sexton)
    assert cast.table.stage.acted == (player.label, sexton)


def test_a_new_round_clears_the_marks(cast, gm, player):
    gm.do("round", number=1)
    player.do("acted", acted=1), gm.do("acted", acted=1, foe=called(cast, Foe, "The Sexton").key)
    with undoable(cast):
        gm.do("round", number=2)
    assert refusal(gm, "round", number=2) == (200, "It is round 2.")
    assert cast.table.stage.acted == ()


def test_a_hidden_clock_is_secret_until_it_is_made_public(cast, gm, player, screen):
    with unnoticed_by(player, screen):
        gm.do("edit-clock", {"name": "Ritual", "segments": 4})
        clock = called(cast, Clock, "Ritual").key
        assert lines(gm.do("tick-clock", clock=clock, amount=9)) == ["+4 → 4 of 4, full"]
    with undoable(cast):
        gm.submit("edit-clock", {"public": "on", "segments": 3}, clock=clock)
    assert cast.table.get(Clock, clock).ticks == 3
    assert "Ritual" in seen(screen, "clocks")
    with undoable(cast):
        gm.do("remove", clock=clock)
    assert "Ritual" not in seen(screen, "clocks")


def test_a_clock_has_2_to_24_segments(gm):
    assert [refusal(gm, "edit-clock", {"name": "Odd", "segments": n})[0] for n in (1, 25, "many", "")] == [422] * 4


def test_a_new_scene_takes_every_field_whatever_marks_its_form_carries(cast, gm):
    another_scenes_form = gm.form_values("edit-scene", scene=cast.table.scene.key)
    del another_scenes_form["seen"]
    assert gm.do("edit-scene", another_scenes_form).text == "Prepared the scene “The Flooded Belfry”"
