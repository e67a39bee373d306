"""Undo replays what came later, where subtracting or putting the old value back would be wrong."""

import pytest

from campaigns.core.journal import timeline
from campaigns.models import Effect
from tests.promises.checks import agrees_with_the_log


def move(gm, amount, tracker="intrusion"):
    return gm.do("move-tracker", tracker=tracker, amount=amount)


def test_undo_goes_through_a_reset(cast, gm):
    move(gm, 22)
    first = move(gm, 2)
    gm.submit("intrude")
    move(gm, 1)
    move(gm, 2)
    gm.do("undo", entry=first.key)
    assert cast.tracker("intrusion") == 3


@pytest.mark.parametrize("game", ["reckoning"])
def test_undo_gives_room_to_a_move_that_was_cut_off(cast, gm):
    move(gm, 3, "danger")
    first = move(gm, 1, "danger")
    move(gm, 1, "danger")
    gm.do("undo", entry=first.key)
    assert cast.tracker("danger") == 5


def test_undo_only_marks_its_own_entry_in_the_log(cast, gm):
    first = move(gm, 5)
    move(gm, 2)
    gm.do("undo", entry=first.key)
    assert [(entry.void, entry.data["lines"]) for entry in cast.entries] == [
        (True, ["Intrusion +5 → 5"]),
        (False, ["Intrusion +2 → 7"]),
    ]


def test_a_restored_move_counts_without_a_later_one_that_is_undone(cast, gm):
    first, second = move(gm, 5), move(gm, 2)
    gm.do("undo", entry=first.key)
    gm.do("undo", entry=second.key)
    gm.do("restore", entry=first.key)
    assert cast.tracker("intrusion") == 5


def test_a_replay_runs_on_across_batches(cast, gm, monkeypatch):
    monkeypatch.setattr(timeline, "FIRST_BATCH", 1)
    entries = [move(gm, 1) for _ in range(6)]
    gm.do("undo", entry=entries[0].key)
    assert cast.tracker("intrusion") == 5
    assert list(Effect.objects.filter(path="value").order_by("id").values_list("before", flat=True)) == [
        0,
        0,
        1,
        2,
        3,
        4,
    ]
    agrees_with_the_log(cast)


def test_a_thing_that_was_answered_again_cannot_have_its_first_answer_restored(cast, gm, player):
    player.roll([10, 10, 10])
    prompt = cast.table.prompts("opportunity")[0].key
    bonus = player.do("take-bonus", prompt=prompt)
    gm.do("undo", entry=bonus.key)
    player.do("take-ticks", prompt=prompt)
    reply = gm.post("restore", entry=bonus.key)
    assert (reply.status_code, player.hunter.sheet.bonus) == (409, 0)
    assert "erase clock ticks" in reply.text


def test_a_child_cannot_be_restored_while_its_roll_is_undone(cast, gm, player):
    roll = player.roll([10, 10, 10])
    bonus = player.do("take-bonus", prompt=cast.table.prompts("opportunity")[0].key)
    gm.do("undo", entry=roll.key)
    assert gm.post("restore", entry=bonus.key).status_code == 409
    gm.do("restore", entry=roll.key)
    assert (player.hunter.sheet.bonus, cast.table.prompts("opportunity")) == (1, [])


def test_a_change_that_fails_halfway_leaves_nothing_behind(cast, gm, player, monkeypatch):
    revision = cast.campaign.revision
    monkeypatch.setattr("campaigns.core.live.transaction.frames_for", lambda change: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        player.roll([1, 1, 1])
    assert (cast.campaign.revision, cast.tracker("intrusion"), cast.entries.count(), gm.frames) == (revision, 0, 0, [])
