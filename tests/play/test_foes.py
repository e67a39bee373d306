"""Foes."""

import pytest

from campaigns.core.state.pieces import Foe
from tests.support.play import ODD_NAMES, called, refusal, seen, undoable, unnoticed_by


@pytest.mark.parametrize("game", ["darkreach", "reckoning"])
def test_a_foe_needs_only_a_name_and_is_hidden_until_revealed(cast, gm, player, screen):
    assert refusal(gm, "edit-foe", {"name": ""}) == (422, "This field is required.")
    with unnoticed_by(player, screen), undoable(cast):
        gm.do("edit-foe", {"name": ODD_NAMES[0]})
        foe = called(cast, Foe, "Zoë").key
        gm.do("edit-foe", {"notes": "Fears salt"}, foe=foe)
        gm.do("status", foe=foe, status="Bound")
        gm.do("quarry", foe=foe, quarry=1)
        gm.do("copy-foe", foe=foe)
    with undoable(cast):
        gm.do("reveal-foe", foe=foe, revealed=1)
    shown = seen(player, "foes")
    assert (ODD_NAMES[0] in shown, "Bound" in shown, "quarry" in shown.lower()) == (True, True, True)
    assert not any(letter.isdigit() for letter in shown)
    assert "Fears salt" not in "".join(player.frames + screen.frames)


def test_a_copy_is_numbered_and_unhurt(cast, gm):
    sexton = called(cast, Foe, "The Sexton").key
    gm.do("harm", foe=sexton, amount=2)
    gm.do("copy-foe", foe=sexton)
    gm.do("copy-foe", foe=called(cast, Foe, "The Sexton 2").key)
    copies = [(foe.name, foe.sheet.tier, foe.sheet.harm) for foe in cast.table.foes[1:]]
    assert copies == [("The Sexton", 3, 2), ("The Sexton 2", 3, 0), ("The Sexton 3", 3, 0)]


def test_a_foe_out_of_play_leaves_the_players_pages(cast, gm, player):
    eels = called(cast, Foe, "Mire eels").key
    with undoable(cast):
        gm.do("take-off", thing=eels)
    assert ("Mire eels" in seen(player, "foes"), "Mire eels" in gm.page("casebook")) == (False, True)
    gm.do("remove", foe=eels)
    assert refusal(gm, "copy-foe", foe=eels) == (409, "That foe is no longer on the table.")


def test_a_number_that_is_part_of_a_name_stays_in_its_copy(cast, gm):
    gm.do("edit-foe", {"name": "Unit 731"})
    gm.do("copy-foe", foe=cast.table.all(Foe)[-1].key)
    assert cast.table.all(Foe)[-1].name == "Unit 731 (2)"
