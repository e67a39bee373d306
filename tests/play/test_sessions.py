"""Game sessions, and the roster."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.core.state.pieces import Hunter
from tests.support.play import notices, refusal, seen, tap, throw, undoable


@pytest.mark.parametrize("game", ["reckoning"])
def test_ending_a_session_awards_experience_to_those_who_were_there(cast, gm, player):
    gm.submit("start-session")
    player.do("away", away=1)
    with undoable(cast):
        gm.submit("end-session", {"experience": 3})
    assert [hunter.sheet.experience_earned for hunter in cast.table.hunters] == [0, 3, 3, 3]
    assert (cast.table.session, player.hunter.away) == (None, False)
    assert refusal(gm, "end-session", {"experience": 3}) == (200, "That session has already ended.")


def test_an_undone_start_is_not_restored_once_the_session_has_started_again(cast, gm):
    first = gm.do("start-session", number=1)
    gm.do("undo", entry=first.key)
    gm.do("start-session", number=1)
    assert (cast.table.session.number, refusal(gm, "restore", entry=first.key)[0]) == (1, 409)


@pytest.mark.parametrize("game", ["reckoning"])
@pytest.mark.parametrize("first", ["end-session", "start-session"])
@pytest.mark.parametrize("second", ["end-session", "start-session"])
def test_a_session_is_not_ended_twice_by_a_restore(gm, player, first, second):
    gm.submit("start-session")
    ending = gm.submit(first, {"experience": 3})
    gm.do("undo", entry=ending.key)
    gm.submit(second, {"experience": 2})
    status, said = refusal(gm, "restore", entry=ending.key)
    assert status == 409
    assert "First undo “Session" in said
    assert player.hunter.sheet.experience_earned == 2


def test_an_end_is_restored_though_the_next_session_has_started(cast, gm):
    gm.submit("start-session")
    ending = gm.submit("end-session")
    gm.submit("start-session")
    gm.do("undo", entry=ending.key), gm.do("restore", entry=ending.key)
    assert cast.table.session.number == 2


@pytest.mark.parametrize("game", ["reckoning"])
def test_a_session_that_is_played_again_awards_its_experience_once(gm, player):
    start = gm.submit("start-session")
    gm.submit("end-session", {"experience": 3})
    gm.do("undo", entry=start.key)
    gm.submit("start-session"), gm.submit("end-session", {"experience": 2})
    assert player.hunter.sheet.experience_earned == 2


def test_after_a_long_gap_the_gm_is_offered_the_next_session(cast, gm):
    def come_back_after(hours):
        cast.entries.update(at=timezone.now() - timedelta(hours=hours))
        gm.page()
        return notices(gm)

    gm.do("start-session")
    assert (come_back_after(5), come_back_after(13)) == ([], ["Session 1 is still open"])
    tap(gm, "Not now")
    gm.page()
    assert (notices(gm), come_back_after(13)) == ([], ["Session 1 is still open"])
    gm.submit("start-session", number=2)
    assert (cast.table.session.number, notices(gm)) == (2, [])


def test_a_retired_hunter_keeps_nobody_waiting(cast, gm, player):
    throw(player, [10, 10], skill="Body")
    with undoable(cast):
        gm.do("retire", hunter=player.label, retired=1)
    assert notices(gm) == []
    assert "Maren" not in seen(gm, "party")


def test_a_retired_hunter_keeps_their_history(gm, player):
    throw(player, [10, 10], skill="Body")
    gm.do("retire", hunter=player.label, retired=1)
    assert "Critical Success" in gm.page("log", hunter=player.label)


def test_a_retired_hunter_cannot_roll(gm, player):
    gm.do("retire", hunter=player.label, retired=1)
    assert refusal(player, "roll", {"skill": "Body"})[0] == 404
    assert refusal(gm, "roll-for", {"skill": "Body"}, hunter=player.label) == (409, "Maren Thistle has retired.")


def test_one_player_may_hold_two_hunters(cast, gm, player, other_player):
    gm.do("hand-over", {"seat": player.hunter.seat}, hunter=other_player.label)
    assert cast.rechecked
    assert refusal(other_player, "roll", {"skill": "Body"})[0] == 404
    gm.do("call", {"who": other_player.label})
    assert "Switch to Osric Vane" in seen(player, "needs")
    player.address = player.address.replace(player.label, other_player.label)
    assert cast.table.get(Hunter, throw(player, [9, 9], skill="Body").hunter).name == "Osric Vane"


@pytest.mark.parametrize("game", ["reckoning"])
def test_a_dialog_left_open_does_not_end_the_next_session(cast, gm):
    gm.submit("start-session")
    in_another_tab = gm.form_values("end-session")
    gm.submit("end-session")
    gm.submit("start-session")
    assert "already ended" in refusal(gm, "end-session", in_another_tab)[1]


@pytest.mark.parametrize("game", ["reckoning"])
def test_undoing_a_sessions_start_loses_nothing_of_its_night(gm, player):
    start = gm.submit("start-session")
    player.do("mark", track="health", kind="superficial", amount=2)
    gm.do("edit-clue", {"text": "A torn ticket", "to": ""})
    wounds = player.hunter.sheet.health
    gm.do("undo", entry=start.key)
    gm.submit("start-session")
    assert player.hunter.sheet.health == wounds
    assert "A torn ticket" in player.page("recap")


@pytest.mark.parametrize("game", ["reckoning"])
def test_starting_the_next_session_pays_for_the_one_that_it_closes(gm, player):
    gm.submit("start-session")
    earned = player.hunter.sheet.experience_earned
    gm.submit("start-session", {"experience": 2})
    assert player.hunter.sheet.experience_earned == earned + 2
