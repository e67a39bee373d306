"""The seven Opportunities, each from a critical of Maren's."""

import pytest

from campaigns.core.state.pieces import Clue, Foe
from tests.support.play import (
    called,
    lines,
    notices,
    offers,
    prompt,
    refusal,
    regions,
    roll_in,
    seen,
    send,
    tap,
    throw,
    undoable,
    words,
)


@pytest.fixture
def critical(player):
    return throw(player, [10, 10], skill="Body")


def eels(cast):
    return called(cast, Foe, "Mire eels")


def test_the_choice_waits_through_other_rolls(player, critical):
    throw(player, [9, 9], skill="Body")
    assert notices(player) == ["A critical! Pick an Opportunity."]
    assert len(offers(player)) == 7


def test_the_choice_is_not_another_players(cast, other_player, critical):
    assert notices(other_player) == []
    assert refusal(other_player, "take-bonus", prompt=prompt(cast, "opportunity"))[0] == 403


def test_the_choice_is_made_once(gm, player, critical):
    bonus = offers(player)["Bonus +1 die next roll"]
    tap(gm, "Erase ticks")
    assert send(player, bonus).text == "That no longer waits for an answer."
    assert player.hunter.sheet.bonus == 0


def test_a_bonus_adds_to_the_next_roll_only(cast, player, critical):
    with undoable(cast):
        tap(player, "Bonus")
        assert roll_in(cast, throw(player, [9, 9, 9], skill="Body")).test.arithmetic == "Body 2 + Bonus 1"
    assert roll_in(cast, throw(player, [9, 9], skill="Body")).test.pool == 2


def test_a_private_roll_spends_no_bonus(player, critical):
    tap(player, "Bonus")
    throw(player, [9, 9], skill="Body", private="on")
    assert player.hunter.sheet.bonus == 1


def test_a_correction_refunds_no_bonus(cast, gm, player, critical):
    tap(player, "Bonus")
    entry = throw(player, [9, 9, 9], skill="Body")
    gm.submit("correct", {"tier": 2}, entry=entry.key)
    assert (player.hunter.sheet.bonus, roll_in(cast, entry).test.pool) == (0, 2)


@pytest.mark.parametrize(("before", "after"), [(1, 0), (24, 22)])
def test_erasing_takes_up_to_two_ticks_off_the_clock(cast, gm, player, critical, before, after):
    gm.do("move-tracker", tracker="intrusion", amount=before)
    with undoable(cast):
        tap(player, "Erase ticks")
    assert (cast.tracker("intrusion"), notices(gm)) == (after, [])


def test_house_rules_set_the_size_of_an_opportunity(cast, gm, player, critical):
    throw(player, [10, 10], skill="Body")
    gm.do("move-tracker", tracker="intrusion", amount=10)
    gm.do("house-rules", {"values.bonus_dice": 2, "values.erased_ticks": 5})
    tap(player, "Erase ticks Intrusion −5")
    tap(player, "Bonus +2 dice")
    assert (cast.tracker("intrusion"), player.hunter.sheet.bonus) == (5, 2)


def test_knocking_puts_a_status_on_a_foe_in_sight(cast, player, critical):
    about = {"prompt": prompt(cast, "opportunity")}
    hidden = {"target": called(cast, Foe, "The Sexton").key, "status": "Prone"}
    assert refusal(player, "take-status", hidden, **about)[0] == 422
    with undoable(cast):
        player.submit("take-status", {"status": "Frightened"}, **about)
    assert eels(cast).sheet.statuses == ("Frightened",)


@pytest.mark.parametrize(("typed", "found"), [("", "Eleven names"), ("Wet footprints", "Wet footprints")])
def test_spotting_a_clue_asks_the_gm_to_reveal_or_type_one(cast, gm, player, screen, critical, typed, found):
    with undoable(cast):
        tap(player, "Spot a clue")
        assert notices(gm) == ["Maren Thistle spots a clue"]
        gm.submit("give-clue", {"typed": typed}, prompt=prompt(cast, "clue-owed"))
    assert found in seen(screen, "clues")
    assert notices(gm) == []
    gm.do("undo", entry=critical.key)
    assert [clue.text for clue in cast.table.all(Clue) if not clue.audience] == [called(cast, Clue, "The bell").text]


@pytest.mark.parametrize("doubled_first", [True, False])
def test_double_harm_doubles_what_the_roll_deals_before_or_after(cast, gm, player, critical, doubled_first):
    steps = [
        lambda: tap(player, "Double harm"),
        lambda: gm.do("deal-harm", {"target": eels(cast).key, "amount": 3}, entry=critical.key),
    ]
    with undoable(cast):
        first, _ = [step() for step in (steps if doubled_first else reversed(steps))]
    assert eels(cast).sheet.harm == 6
    gm.do("undo", entry=first.key)
    left = (3, ["A critical! Pick an Opportunity."]) if doubled_first else (0, [])
    assert (eels(cast).sheet.harm, notices(player)) == left


def test_learning_a_motivation_reveals_it(cast, player, screen, critical):
    assert "warm things" not in regions(screen)["foes"]
    with undoable(cast):
        entry = player.submit("take-motivation", prompt=prompt(cast, "opportunity"))
    assert lines(entry) == ["Mire eels’s motivation: To keep warm things away from their nest"]
    assert "warm things" in seen(screen, "foes")


def test_a_motivation_that_is_not_written_down_is_asked_of_the_gm(cast, gm, player, screen, critical):
    gm.do("edit-foe", {"sheet.motivation": ""}, foe=eels(cast).key)
    with undoable(cast):
        player.submit("take-motivation", prompt=prompt(cast, "opportunity"))
        gm.do("give-motivation", {"motivation": "Hunger"}, prompt=prompt(cast, "motivation-owed"))
    assert "Hunger" in seen(screen, "foes")


def test_an_item_is_recorded_with_its_fate(cast, player, critical):
    entry = player.do("take-item", {"item": "The key", "fate": "left behind"}, prompt=prompt(cast, "opportunity"))
    assert (lines(entry), notices(player)) == (["The key is left behind"], [])


def test_a_correction_that_spoils_the_critical_takes_its_opportunity_back(cast, gm, player, critical):
    tap(player, "Bonus")
    with undoable(cast):
        gm.submit("correct", {"tier": 2}, entry=critical.key)
    assert (player.hunter.sheet.bonus, notices(player)) == (0, [])


def test_a_second_critical_is_not_wasted_on_a_bonus_that_is_held(cast, player, critical):
    throw(player, [10, 10], skill="Body")
    tap(player, "Bonus")
    assert "Bonus Held, and does not stack" in seen(player, "needs")
    assert "does not stack" in refusal(player, "take-bonus", prompt=prompt(cast, "opportunity"))[1]


def test_erasing_says_when_there_are_no_ticks(player, critical):
    assert "Erase ticks The clock is at 0" in offers(player)


def test_a_foe_is_not_knocked_into_a_status_that_it_has(cast, gm, player, critical):
    gm.do("status", foe=eels(cast).key, status="Prone")
    picks = {"target": eels(cast).key, "status": "Prone"}
    assert "Prone already" in refusal(player, "take-status", picks, prompt=prompt(cast, "opportunity"))[1]


@pytest.fixture
def copies(cast, gm):
    """Two of the eels, of whom the first has had its motivation told."""
    gm.do("hold", scene=cast.table.scene.key, thing=eels(cast).key, count=2)
    gm.do("reveal-motivation", foe=cast.table.known_foes[0].key)
    return cast.table.known_foes


def test_the_button_says_when_a_copys_motivation_is_known(player, copies, critical):
    assert len(copies) == 2
    assert "Motivation Each foe’s is known" in offers(player)


@pytest.mark.parametrize("has_left", [False, True])
def test_a_motivation_that_is_known_of_one_copy_is_not_offered_of_another(cast, gm, player, copies, critical, has_left):
    if has_left:
        gm.do("take-off", thing=copies[0].key)
    dialog = words(player.dialog("take-motivation", prompt=prompt(cast, "opportunity")).text)
    assert "Known already: Mire eels." in dialog
    assert "Mire eels 2" not in dialog
