"""The feed has the story. The whole log has the housekeeping too."""

import pytest

from campaigns.core.journal.log import is_in_feed
from campaigns.core.state.pieces import Clock
from campaigns.core.state.viewers import GM
from tests.support.book import write
from tests.support.play import called


@pytest.fixture
def maud(gm):
    key = write(gm, "Maud", True)
    gm.do("bring-on", thing=key)
    return key


@pytest.mark.parametrize(("action", "args"), [("take-off", {}), ("pin", {"pinned": 1}), ("clear-stage", {})])
def test_staging_is_housekeeping(gm, maud, action, args):
    assert not is_in_feed(gm.do(action, thing=maud, **args), GM)


def test_naming_a_hidden_quarry_is_housekeeping(gm):
    assert not is_in_feed(gm.do("quarry", foe=write(gm, "Crowe", sort="foe"), quarry=1), GM)


def test_the_end_of_a_showing_is_housekeeping(gm, maud):
    gm.do("show", page=maud)
    assert not is_in_feed(gm.do("take-down"), GM)


def test_an_edit_of_a_sheet_is_housekeeping(player):
    assert not is_in_feed(player.do("edit-sheet", {"sheet.gear": "A smoker"}), GM)


def test_housekeeping_can_be_undone_from_the_whole_log(gm, maud):
    assert f"do-undo?entry={gm.do('take-off', thing=maud).key}" in gm.page("log")


def test_a_showing_to_one_hunter_is_story(gm, player, maud):
    assert is_in_feed(gm.do("show", page=maud, to=player.label), GM)


def test_a_tick_of_a_hidden_clock_is_story(cast, gm):
    gm.do("edit-clock", {"name": "Dawn", "segments": 4})
    assert is_in_feed(gm.do("tick-clock", clock=called(cast, Clock, "Dawn").key, amount=1), GM)


def test_a_removal_from_the_stage_stays_in_the_feed_with_its_undo(gm, maud):
    assert is_in_feed(gm.do("remove", page=maud), GM)
