"""Damage that is marked by tapping a track on the sheet. Dana has 2 Superficial on 6 boxes of Health."""

import pytest

from tests.support.cast import parse
from tests.support.play import notices, regions, undoable

reckoning, darkreach = (pytest.mark.parametrize("game", [game]) for game in ("reckoning", "darkreach"))


def tap_health(player, **amounts):
    return player.do("tap-track", track="health", **amounts)


def health(player):
    return player.hunter.sheet.health.superficial, player.hunter.sheet.health.aggravated


def boxes(player, track):
    return parse(regions(player)["sheet"]).xpath("//*[@data-damage=$track]/*/@data-mark", track=track)


def undo_offers(player):
    tracks = parse(regions(player)["sheet"]).xpath("//*[@data-damage][*/@data-entry]")
    return {track.get("data-damage"): track.xpath("*/@data-entry")[0] for track in tracks}


@reckoning
@pytest.mark.parametrize(
    ("superficial", "aggravated", "marks", "deed"),
    [
        (2, 1, (4, 1), "marks 2 Superficial and 1 Aggravated Health"),
        (-1, 1, (1, 1), "turns 1 Superficial Health Aggravated"),
        (-2, 1, (0, 1), "heals 2 Superficial and marks 1 Aggravated Health"),
        (-5, 0, (0, 0), "heals 2 Superficial Health"),
    ],
)
def test_several_taps_make_one_entry_that_says_what_they_did(cast, player, superficial, aggravated, marks, deed):
    count = cast.entries.count()
    with undoable(cast):
        entry = tap_health(player, superficial=superficial, aggravated=aggravated)
    assert (health(player), entry.text) == (marks, f"{player.hunter.name} {deed}")
    assert cast.entries.count() == count + 1


@reckoning
def test_the_marks_sort_themselves(player):
    tap_health(player, aggravated=1)
    assert boxes(player, "health") == ["aggravated", "superficial", "superficial", "", "", ""]


@reckoning
def test_a_mark_that_the_gm_made_meanwhile_stays(gm, player):
    gm.do("mark", hunter=player.label, track="health", kind="aggravated", amount=1)
    tap_health(player, superficial=1)
    assert health(player) == (3, 1)


@reckoning
def test_taps_on_a_track_that_filled_meanwhile_spill_over(gm, player):
    gm.do("mark", hunter=player.label, track="health", kind="superficial", amount=4)
    tap_health(player, superficial=1)
    assert health(player) == (5, 1)


@reckoning
def test_undo_keeps_a_later_mark_of_the_gms(gm, player):
    tap_health(player, superficial=-1, aggravated=1)
    gm.do("mark", hunter=player.label, track="health", kind="superficial", amount=2)
    player.do("undo", entry=undo_offers(player)["health"])
    assert health(player) == (4, 0)


@reckoning
def test_undo_stands_only_beside_the_track_that_was_tapped_last(player):
    tap_health(player, superficial=1)
    entry = player.do("tap-track", track="willpower", superficial=1)
    assert undo_offers(player) == {"willpower": entry.key}


@reckoning
def test_the_gm_hears_of_a_track_that_is_tapped_wholly_aggravated(gm, player):
    tap_health(player, superficial=-2, aggravated=6)
    assert f"{player.hunter.name}’s Health is wholly Aggravated" in notices(gm)


def test_taps_that_change_nothing_log_nothing(cast, player):
    count = cast.entries.count()
    reply = player.post("tap-track", track="willpower", aggravated=-1, harm=-1)
    assert "as it is" in reply.text
    assert cast.entries.count() == count


@darkreach
def test_tapped_harm_adds_to_what_the_gm_dealt_meanwhile(gm, player):
    gm.do("harm", hunter=player.label, amount=1)
    player.do("tap-track", harm=3)
    assert boxes(player, "harm") == ["harm"] * 4 + [""] * 3


@darkreach
def test_undo_stands_beside_tapped_harm(player):
    entry = player.do("tap-track", harm=2)
    assert undo_offers(player) == {"harm": entry.key}
