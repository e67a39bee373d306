"""The GM corrects a roll: the faces stay, and are judged again."""

import pytest

from tests.support.play import lines, notices, outcome, refusal, roll_in, throw, undoable


@pytest.mark.parametrize(
    ("changes", "more", "faces", "result", "clock"),
    [
        ({"tier": 2}, [], (2, 7), "mixed", 1),
        ({"tier": 3}, [], (2,), "failure", 2),
        ({"tier": 4}, [], (2, 7), "failure", 2),
        ({"knack": "Stealth"}, [10], (2, 7, 10, 10), "critical", 0),
        ({"modifier": 1}, [1], (2, 7, 10, 1), "full", 0),
    ],
)
def test_a_smaller_pool_drops_its_last_dice_and_a_larger_throws_more(
    cast, gm, player, changes, more, faces, result, clock
):
    entry = throw(player, [2, 7, 10], skill="Sense")
    cast.dice.extend(more)
    with undoable(cast):
        gm.submit("correct", changes, entry=entry.key)
    assert (roll_in(cast, entry).throw.faces, outcome(cast, entry), cast.tracker("intrusion")) == (faces, result, clock)


def test_out_of_an_empty_pool_the_first_die_stays(cast, gm, player):
    entry = throw(player, [9, 3], skill="Shape")
    correction = gm.submit("correct", {"modifier": 1}, entry=entry.key)
    assert (roll_in(cast, entry).throw.faces, cast.tracker("intrusion")) == ((9,), 0)
    assert correction.data["body"] == "It was Shape · Tier 1: Shape 0 = 0 dice: lower of two. Failure."
    assert lines(correction) == ["Now: Full Success"]


def test_corrections_are_undone_one_at_a_time(cast, gm, player):
    entry = throw(player, [2, 7, 10], skill="Sense")
    first, second = (gm.submit("correct", {"tier": tier}, entry=entry.key) for tier in (2, 3))
    gm.do("undo", entry=second.key)
    assert (roll_in(cast, entry).throw.faces, cast.tracker("intrusion")) == ((2, 7), 1)
    gm.do("undo", entry=first.key)
    assert (roll_in(cast, entry).throw.faces, cast.tracker("intrusion")) == ((2, 7, 10), 0)
    assert refusal(gm, "restore", entry=second.key)[0] == 409


def test_a_correction_keeps_the_state_of_the_table_at_the_throw(cast, gm, player):
    gm.do("round", number=1)
    entry = throw(player, [2, 7, 10], skill="Sense")
    gm.do("round", number=0)
    gm.do("edit-traits", {"sheet.skills.Sense": 5, "sheet.tier": 5}, hunter=player.label)
    gm.submit("correct", {"tier": 3}, entry=entry.key)
    assert (outcome(cast, entry), cast.tracker("intrusion"), notices(gm)) == ("failure", 0, [])


def test_only_the_gm_corrects_and_only_a_standing_roll(gm, player):
    entry = throw(player, [2, 7, 10], skill="Sense")
    assert refusal(player, "correct", {"tier": 2}, entry=entry.key)[0] == 403
    assert refusal(gm, "correct", {"tier": 9}, entry=entry.key)[0] == 422
    refusal(gm, "correct", {"tier": 1}, entry=entry.key)
    gm.do("undo", entry=entry.key)
    assert refusal(gm, "correct", {"tier": 2}, entry=entry.key) == (409, "That roll is undone. Restore it first.")
