"""A player and the GM write to each other in secret."""

import pytest

from tests.support.play import notices, offers, prompt, refusal, regions, seen, send, tap, undoable, unnoticed_by
from tests.transfer.files import Imported, exported, send_archive

WAITS = ["Maren Thistle says in secret"]


def confide(player, text="I pocket <the> key"):
    return player.do("say", {"to": "gm", "text": text})


def is_asked_to_answer(player):
    return "data-waits" in regions(player)["secret_reply"]


def test_no_other_seat_gets_a_byte(gm, player, other_player, screen):
    with unnoticed_by(other_player, screen):
        confide(player)
        gm.do("say", {"to": player.label, "text": "It is warm"})
        player.do("read-lines", prompt=prompt(player.cast, "message"))


def test_it_waits_for_the_gm_until_it_is_read(gm, player):
    confide(player)
    assert "I pocket <the> key" in seen(gm, "inbox")
    tap(gm, "Mark as read")
    assert notices(gm) == []


def test_it_still_waits_after_an_export(cast, player):
    confide(player)
    assert notices(Imported(send_archive(exported(cast.campaign_id))).gm) == WAITS


def test_several_wait_as_one_notice(gm, player):
    for number in range(5):
        confide(player, f"Line {number}")
    assert notices(gm) == WAITS
    assert "“Line 4” The feed has all 5 lines." in seen(gm, "inbox")


def test_one_that_came_after_the_gm_looked_goes_on_waiting(gm, player):
    confide(player, "First")
    mark_as_read = offers(gm)["Mark as read"]
    confide(player, "Second")
    send(gm, mark_as_read)
    assert "“Second”" in seen(gm, "inbox")
    assert "First" not in seen(gm, "inbox")


def test_the_gms_answer_ends_the_wait(cast, gm, player):
    confide(player)
    with undoable(cast):
        gm.do("say", {"to": player.label, "text": "It is warm"})
    assert notices(gm) == []


def test_a_public_line_of_the_gms_does_not_end_it(gm, player):
    confide(player)
    gm.do("say", {"text": "Night falls"})
    assert notices(gm) == WAITS


def test_the_gms_line_turns_the_talk_line_until_it_is_answered(gm, player):
    gm.do("say", {"to": player.label, "text": "Did you take it?"})
    assert is_asked_to_answer(player)
    confide(player, "Yes")
    assert not is_asked_to_answer(player)


def test_a_public_line_that_crosses_the_gms_secret_one_leaves_it_waiting(gm, player):
    gm.do("say", {"to": player.label, "text": "Did you take it?"})
    player.do("say", {"text": "I open the door"})
    assert is_asked_to_answer(player)


def test_nobody_is_shown_as_waiting_for_its_reader(gm, player):
    before = regions(gm)["party"]
    gm.do("say", {"to": player.label, "text": "Did you take it?"})
    assert regions(gm)["party"] == before


def test_a_player_cannot_address_another_player(player, other_player):
    assert refusal(player, "say", {"to": other_player.label, "text": "Psst"})[0] == 422


@pytest.mark.parametrize("to", ["gm", "nobody", "abcdefghijklmnop"])
def test_a_line_for_no_hunter_goes_to_nobody(gm, to):
    assert refusal(gm, "say", {"to": to, "text": "Psst"})[0] == 422


def test_a_line_for_a_hunter_who_has_retired_goes_to_nobody(gm, player):
    gm.do("retire", hunter=player.label, retired=1)
    assert "has retired" in refusal(gm, "say", {"to": player.label, "text": "Between us"})[1]


@pytest.fixture
def warning(gm, player):
    return {"entry": gm.do("say", {"text": "You are followed", "to": player.label}).key}


def test_its_reader_shares_the_gms_line_with_the_table(cast, player, screen, warning):
    with undoable(cast):
        player.do("share-message", **warning)
    assert "shared by Maren Thistle You are followed" in seen(screen, "log")


def test_it_is_shared_once(player, warning):
    player.do("share-message", **warning)
    assert refusal(player, "share-message", **warning) == (200, "That line is shared already.")


def test_nobody_else_can_share_it(other_player, warning):
    assert refusal(other_player, "share-message", **warning)[0] == 409
