"""Clues, messages and the notepad."""

import pytest

from campaigns.core.state.pieces import Clue
from tests.support.play import called, notices, refusal, seen, tap, undoable, unnoticed_by


def test_a_prepared_clue_is_secret_until_it_is_revealed(cast, gm, player, screen):
    with unnoticed_by(player, screen):
        gm.submit("edit-clue", {"text": "Salt on the sill"})
    clue = called(cast, Clue, "Salt").key
    assert refusal(player, "share-clue", clue=clue)[0] == 403
    with undoable(cast):
        gm.do("reveal-clue", clue=clue)
    assert "Salt on the sill" in seen(screen, "clues")
    assert refusal(gm, "reveal-clue", clue=clue) == (200, "They have that clue already.")


def test_a_clue_for_one_hunter_is_theirs_to_share(cast, gm, player, other_player, screen):
    with unnoticed_by(other_player, screen):
        gm.do("edit-clue", {"text": "Salt on the sill", "to": player.label})
    assert notices(player) == ["A clue for you alone"]
    assert refusal(other_player, "share-clue", clue=called(cast, Clue, "Salt").key)[0] == 403
    with undoable(cast):
        tap(player, "Share")
    assert ("Salt on the sill" in seen(other_player, "clues"), notices(player)) == (True, [])


def test_giving_a_clue_to_a_second_hunter_takes_nothing_from_the_first(cast, gm, player, other_player):
    clue = called(cast, Clue, "Eleven").key
    gm.do("reveal-clue", clue=clue, to=player.label)
    with unnoticed_by(player), undoable(cast):
        gm.do("reveal-clue", clue=clue, to=other_player.label)
    assert ["Eleven names" in seen(one, "clues") for one in cast.players] == [True, True, False, False]


def test_the_notepad_is_the_gms_alone(cast, gm, player, screen):
    with unnoticed_by(player, screen), undoable(cast):
        gm.submit("notepad", {"text": "The reeve did it"})
    assert gm.form_values("notepad")["text"][0].strip() == "The reeve did it"
    assert player.dialog("notepad").status_code == 403


@pytest.mark.parametrize("action", ["reveal-clue", "remove"])
def test_a_clue_that_is_no_longer_one_hunters_keeps_nobody_waiting(cast, gm, player, action):
    gm.do("edit-clue", {"text": "Salt on the sill", "to": player.label})
    with undoable(cast):
        gm.do(action, clue=called(cast, Clue, "Salt").key)
    assert cast.table.prompts("clue-in-hand") == []
