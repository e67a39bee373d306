"""Undo replays what came later. Subtracting, or putting the old value back, would get these wrong."""

import pytest

from tests.support.play import lines, notices, outcome, refusal, seen, tap, throw

reckoning = pytest.mark.parametrize("game", ["reckoning"])


def test_undoing_ticks_from_before_an_intrusion_leaves_the_later_ones(cast, gm, player):
    gm.do("move-tracker", tracker="intrusion", amount=22)
    first = throw(player, [1, 1], skill="Body")
    intrusion = gm.do("intrude", typed="Wolves")
    throw(player, [6, 1], skill="Body")
    last = throw(player, [1, 1], skill="Body")
    gm.do("undo", entry=first.key)
    assert cast.tracker("intrusion") == 3
    gm.do("undo", entry=intrusion.key)
    assert (cast.tracker("intrusion"), outcome(cast, last), lines(last)) == (24, "failure", ["Intrusion +2 → 3"])


@reckoning
def test_undoing_a_rise_gives_room_to_one_that_was_dropped(cast, gm):
    gm.do("move-tracker", tracker="danger", amount=3)
    first, _ = (gm.do("move-tracker", tracker="danger", amount=1) for _ in range(2))
    gm.do("undo", entry=first.key)
    assert cast.tracker("danger") == 5


@reckoning
def test_undoing_an_overreach_past_the_top_goes_back_to_the_choice(cast, gm, player):
    gm.do("move-tracker", tracker="danger", amount=3)
    throw(player, [6, 6, 6, 1, 1], pool="Punching", drive="on")
    gm.do("undo", entry=tap(player, "Overreach").key)
    assert (cast.tracker("danger"), notices(player)) == (4, ["2 Desperation dice show a 1."])
    assert cast.table.prompts("consequence") == []


@reckoning
def test_despair_by_the_gm_outlasts_the_undoing_of_a_roll(gm, player):
    entry = throw(player, [2, 2, 2, 1, 2], pool="Punching", drive="on")
    gm.do("despair", hunter=player.label, despair=1)
    gm.do("undo", entry=entry.key)
    assert player.hunter.sheet.despair


@reckoning
def test_an_overreach_follows_its_roll_through_undo(cast, gm, player):
    entry = throw(player, [6, 6, 6, 1, 2], pool="Punching", drive="on")
    choice = tap(player, "Overreach")
    gm.do("undo", entry=entry.key)
    assert (cast.tracker("danger"), notices(player), seen(player, "log").count("Undone")) == (1, [], 1)
    assert refusal(gm, "restore", entry=choice.key)[0] == 409
    gm.do("restore", entry=entry.key)
    assert (cast.tracker("danger"), notices(player), cast.entries.count()) == (2, [], 2)


def test_a_second_tap_on_undo_or_restore_does_nothing(gm):
    entry = gm.do("move-tracker", tracker="intrusion", amount=1)
    assert refusal(gm, "restore", entry=entry.key) == (200, "That already stands.")
    gm.do("undo", entry=entry.key)
    assert refusal(gm, "undo", entry=entry.key) == (200, "That is already undone.")


def test_a_player_undoes_only_their_own_latest_change_to_their_sheet(gm, player, other_player):
    older, latest = (player.do("harm", amount=amount) for amount in (1, 2))
    others = [older, throw(player, [1, 1], skill="Body"), gm.do("harm", hunter=player.label, amount=4)]
    assert [refusal(player, "undo", entry=entry.key)[0] for entry in others] == [403] * 3
    assert refusal(other_player, "undo", entry=latest.key)[0] == 403
    player.do("undo", entry=latest.key)
    assert player.hunter.sheet.harm == 5
    player.do("restore", entry=latest.key)
    gm.do("undo", entry=latest.key)
    assert refusal(player, "restore", entry=latest.key) == (403, "The GM undid that, so only the GM can restore it.")
    by_gm = gm.do("edit-traits", {"sheet.tier": 2}, hunter=player.label)
    assert refusal(player, "undo", entry=by_gm.key)[0] == 403
