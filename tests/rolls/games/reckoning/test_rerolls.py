"""Willpower rerolls. Dana punches with 3 dice, and has 5 boxes of Willpower."""

import pytest

from campaigns.core.state.pieces import Foe
from tests.support.play import called, notices, outcome, refusal, roll_in, seen, tap, throw, undoable


@pytest.fixture
def game():
    return "reckoning"


def reroll(person, entry, places, faces):
    person.cast.dice[:] = faces
    return person.do("reroll", {"dice": places}, entry=entry.key)


def refused(person, entry, places=(0,)):
    return refusal(person, "reroll", {"dice": places}, entry=entry.key)


def test_a_reroll_counts_pairs_afresh(cast, player):
    entry = throw(player, [10, 2, 3], pool="Punching")
    with undoable(cast):
        reroll(player, entry, [2], [10])
    roll = roll_in(cast, entry)
    assert (roll.first_throw.faces, roll.throw.faces, roll.verdict.label) == ((10, 2, 3), (10, 2, 10), "Critical Win")


def test_a_roll_is_rerolled_once_for_1_willpower(cast, player):
    entry = throw(player, [10, 2, 3], pool="Punching")
    reroll(player, entry, [2], [10])
    player.post("reroll", {"dice": [1]}, entry=entry.key)
    assert (roll_in(cast, entry).throw.faces, player.hunter.sheet.willpower.superficial) == ((10, 2, 10), 1)


def test_a_reroll_turns_despair_into_the_choice_until_it_is_undone(cast, gm, player):
    entry = throw(player, [2, 2, 2, 1, 2], pool="Punching", drive="on")
    again = reroll(player, entry, [0, 1, 2], [6, 6, 6])
    assert (player.hunter.sheet.despair, notices(player)) == (False, ["A Desperation die shows a 1."])
    tap(player, "Overreach")
    gm.do("undo", entry=again.key)
    sheet = player.hunter.sheet
    assert (outcome(cast, entry), sheet.despair, sheet.willpower.superficial) == ("despair", True, 0)
    assert (cast.tracker("danger"), notices(player)) == (1, [])


def test_a_reroll_stands_through_a_correction(cast, gm, player):
    entry = throw(player, [2, 2, 2], pool="Punching")
    reroll(player, entry, [0, 1], [6, 7])
    gm.submit("correct", {"difficulty": 2, "modifier": -1}, entry=entry.key)
    assert (roll_in(cast, entry).throw.faces, outcome(cast, entry)) == ((6, 7), "win")
    assert player.hunter.sheet.willpower.superficial == 1
    gm.do("undo", entry=entry.key)
    assert player.hunter.sheet.willpower.superficial == 0


def test_only_one_to_three_ordinary_dice_of_ones_own_can_be_picked(player, other_player):
    entry = throw(player, [2] * 8, pool="Dodging", drive="on")
    assert refused(player, entry, [6]) == (422, "Only ordinary dice can be rerolled.")
    assert refused(player, entry, [0, 1, 2, 3]) == (422, "Pick at most 3 dice.")
    assert refused(player, entry, []) == (422, "Tap the dice to throw again.")
    assert refused(other_player, entry)[0] == 403


def test_only_the_latest_roll_can_be_rerolled(player):
    first = throw(player, [6, 6, 6], pool="Punching")
    throw(player, [6, 6, 6, 1, 2], pool="Punching", drive="on")
    assert refused(player, first) == (409, "Only a hunter’s latest roll can be rerolled.")


def test_a_roll_cannot_be_rerolled_after_its_choice(player):
    chosen = throw(player, [6, 6, 6, 1, 2], pool="Punching", drive="on")
    tap(player, "Overreach")
    assert refused(player, chosen) == (409, "That roll is settled.")


def test_a_roll_cannot_be_rerolled_after_its_damage(cast, gm, player):
    blow = throw(player, [6, 6, 6], pool="Punching")
    assert "Reroll for 1 Willpower" in seen(player, "latest")
    gm.do("damage", {"target": called(cast, Foe, "Grey").key}, entry=blow.key)
    assert refused(player, blow) == (409, "The damage has been dealt, so it is too late to reroll.")
    assert "Reroll for 1 Willpower" not in seen(player, "latest")


def test_a_full_track_pays_by_turning_a_box(player):
    player.do("mark", track="willpower", kind="aggravated", amount=4)
    player.do("mark", track="willpower", kind="superficial", amount=1)
    reroll(player, throw(player, [2, 2, 2], pool="Punching"), [0], [2])
    assert player.hunter.sheet.willpower.aggravated == 5


def test_a_wholly_aggravated_track_cannot_pay(player):
    player.do("mark", track="willpower", kind="aggravated", amount=5)
    entry = throw(player, [2, 2, 2], pool="Punching")
    assert refused(player, entry) == (409, "Wholly Aggravated Willpower cannot pay for a reroll.")


def test_a_private_roll_can_be_rerolled_only_once_it_counts(cast, gm, player):
    entry = throw(player, [2, 2, 2], pool="Punching", private="on")
    assert refused(player, entry) == (409, "A private roll moves nothing yet, so it cannot spend Willpower.")
    tap(gm, "Apply")
    assert reroll(gm, entry, [0], [9]).audience == player.label


def test_a_house_rule_turns_rerolls_off(gm, player):
    gm.do("house-rules", **{"values.willpower_rerolls": False})
    entry = throw(player, [2, 2, 2], pool="Punching")
    assert refused(player, entry) == (409, "This table plays without Willpower rerolls.")


def test_a_house_rule_turns_impairment_off(cast, gm, player):
    gm.do("house-rules", **{"values.impairment": False})
    player.do("mark", track="health", kind="superficial", amount=4)
    assert roll_in(cast, throw(player, [2, 2, 2], pool="Punching")).test.dice == (3, 0)
