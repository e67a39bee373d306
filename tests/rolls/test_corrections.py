"""The GM corrects a roll: the faces stay, and are judged again."""

import io

import pytest

from campaigns.core.state.pieces import Clue
from campaigns.transfer.importing import why_not_readable
from tests.promises.checks import agrees_with_the_log
from tests.support.book import write_clue
from tests.support.fights import card_of
from tests.support.play import lines, notices, outcome, refusal, roll_in, tap, throw, undoable, words
from tests.transfer.files import exported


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
def test_a_correction_fits_the_dice_to_the_new_pool(cast, gm, player, changes, more, faces, result, clock):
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


@pytest.fixture
def full(player):
    return throw(player, [2, 7, 10], skill="Sense")


def test_only_the_gm_corrects_a_roll(player, full):
    assert refusal(player, "correct", {"tier": 2}, entry=full.key)[0] == 403


def test_a_correction_to_a_tier_out_of_range_is_refused(gm, full):
    assert refusal(gm, "correct", {"tier": 9}, entry=full.key)[0] == 422


def test_a_correction_that_changes_nothing_is_not_logged(cast, gm, full):
    refusal(gm, "correct", {"tier": 1}, entry=full.key)
    assert cast.entries.last() == full


def test_an_undone_roll_cannot_be_corrected(gm, full):
    gm.do("undo", entry=full.key)
    assert refusal(gm, "correct", {"tier": 2}, entry=full.key) == (409, "That roll is undone. Restore it first.")


def test_the_same_faces_return_with_the_first_tier(cast, gm, player):
    entry = throw(player, [2, 7, 10], skill="Sense")
    cast.dice[:] = [1, 1, 1]
    with undoable(cast):
        for tier in (2, 3, 4, 1):
            gm.submit("correct", {"tier": tier}, entry=entry.key)
    assert (roll_in(cast, entry).throw.faces, cast.tracker("intrusion")) == ((2, 7, 10), 0)


def test_real_dice_that_return_are_still_called_entered(gm, player):
    faces = {"die_1": 2, "die_2": 3, "die_3": 4}
    entry = gm.do("roll-for", {"skill": "Sense", "real": "numbers"} | faces, hunter=player.label)
    for modifier in (1, -2, 0):
        gm.submit("correct", {"modifier": modifier}, entry=entry.key)
    assert "Real dice, entered" in card_of(gm, entry)


@pytest.mark.parametrize("game", ["reckoning"])
def test_desperation_dice_that_were_taken_away_can_be_given_back(cast, gm, player):
    entry = throw(player, [2, 2, 2, 7, 9], pool="Punching", drive="on")
    for drive in ("", "on"):
        gm.submit("correct", {"drive": drive}, entry=entry.key)
    assert roll_in(cast, entry).throw.special == (7, 9)


@pytest.fixture
def clue(gm):
    return write_clue(gm, "The bell is cracked.", title="The crack")


@pytest.fixture
def mixed(gm, player, clue):
    """It earns the clue. At Tier 1 it is a Full Success, and at Tier 3 a Failure."""
    gm.do("call-written", roll="Sense 1", earns=clue, who=player.label)
    entry = tap(player, "Roll 3", [2, 7, 10])
    gm.submit("correct", {"tier": 2}, entry=entry.key)
    return entry


def is_known(cast, clue):
    return cast.table.get(Clue, clue).audience == ""


def test_a_pass_that_stays_a_pass_loses_only_its_tick(cast, gm, clue, mixed):
    tap(gm, "To the table")
    with undoable(cast):
        gm.submit("correct", {"tier": 1}, entry=mixed.key)
    assert is_known(cast, clue)
    assert cast.tracker("intrusion") == 0
    assert notices(gm) == []
    agrees_with_the_log(cast)
    assert why_not_readable(io.BytesIO(exported(cast.campaign_id))) == ""


def test_a_clue_that_was_given_after_such_a_correction_outlasts_its_undo(cast, gm, clue, mixed):
    correction = gm.submit("correct", {"tier": 1}, entry=mixed.key)
    tap(gm, "To the table")
    gm.do("undo", entry=correction.key)
    assert is_known(cast, clue)
    assert cast.tracker("intrusion") == 1
    assert notices(gm) == []


def test_a_clue_that_was_kept_is_offered_once_when_its_giving_is_undone(gm, mixed):
    given = tap(gm, "To the table")
    gm.submit("correct", {"tier": 1}, entry=mixed.key)
    gm.do("undo", entry=given.key)
    assert notices(gm) == ["Maren Thistle passed, and earns “The crack”"]


def test_an_offer_that_was_dismissed_stays_so_while_the_roll_passes(gm, mixed):
    tap(gm, "Dismiss")
    gm.submit("correct", {"tier": 1}, entry=mixed.key)
    assert notices(gm) == []


def test_a_clue_that_was_kept_goes_when_the_roll_fails_after_all(cast, gm, clue, mixed):
    tap(gm, "To the table")
    for tier in (1, 3):
        correction = gm.submit("correct", {"tier": tier}, entry=mixed.key)
    assert not is_known(cast, clue)
    assert "Taken back: A clue: The crack" in card_of(gm, correction)


def preview(gm, entry, **changes):
    return words(
        gm.post("correct", gm.form_values("correct", entry=entry.key) | changes, entry=entry.key, preview=1).text
    )


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"tier": 1}, "3 dice: Full Success Judge it again"),
        ({"tier": 3}, "1 die: Failure This takes back: A clue: The crack. The bell is cracked."),
        ({"modifier": 2}, "4 dice The new dice may take back: A clue: The crack."),
    ],
)
def test_a_correction_says_what_it_will_take_back(gm, mixed, changes, said):
    tap(gm, "To the table")
    assert said in preview(gm, mixed, **changes)


def test_a_correction_is_not_made_if_more_has_followed_since_its_dialog_opened(gm, mixed):
    sent = gm.form_values("correct", entry=mixed.key) | {"tier": 3}
    tap(gm, "To the table")
    assert "changed while the dialog was open" in refusal(gm, "correct", sent, entry=mixed.key)[1]


@pytest.mark.parametrize("game", ["reckoning"])
def test_an_overreach_that_becomes_a_plain_win_keeps_its_clue(cast, gm, player, clue):
    gm.do("call-written", roll="Wits + Investigation 3", earns=clue, who=player.label)
    entry = tap(player, "With Drive", [7] * 3 + [2] * 5 + [1, 2])
    tap(player, "Overreach"), tap(gm, "To the table")
    gm.submit("correct", {"drive": ""}, entry=entry.key)
    assert is_known(cast, clue)
    assert cast.tracker("danger") == 1
