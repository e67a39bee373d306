"""Foes."""

import pytest

from campaigns.core.state.pieces import Foe
from tests.support.play import ODD_NAMES, called, refusal, seen, undoable, unnoticed_by


@pytest.mark.parametrize("game", ["darkreach", "reckoning"])
def test_a_foe_needs_a_name(gm):
    assert refusal(gm, "edit-foe", {"name": ""}) == (422, "This field is required.")


@pytest.mark.parametrize("game", ["darkreach", "reckoning"])
def test_players_learn_only_a_foes_public_side_once_it_is_revealed(cast, gm, player, screen):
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
    assert ODD_NAMES[0] in shown
    assert "Bound" in shown
    assert "quarry" in shown.lower()
    assert not any(letter.isdigit() for letter in shown)
    assert "Fears salt" not in "".join(player.frames + screen.frames)


def test_a_copy_takes_the_next_number(cast, gm):
    for name in ("The Sexton", "The Sexton 2"):
        gm.do("copy-foe", foe=called(cast, Foe, name).key)
    assert [foe.name for foe in cast.table.foes[1:]] == ["The Sexton", "The Sexton 2", "The Sexton 3"]


def test_a_copy_has_the_sheet_without_the_harm(cast, gm):
    sexton = called(cast, Foe, "The Sexton").key
    gm.do("harm", foe=sexton, amount=2)
    gm.do("copy-foe", foe=sexton)
    assert [(foe.sheet.tier, foe.sheet.harm) for foe in cast.table.foes[1:]] == [(3, 2), (3, 0)]


def test_a_foe_out_of_play_leaves_the_players_pages(cast, gm, player):
    eels = called(cast, Foe, "Mire eels").key
    with undoable(cast):
        gm.do("take-off", thing=eels)
    assert "Mire eels" not in seen(player, "foes")
    assert "Mire eels" in gm.page("casebook")


def test_a_removed_foe_cannot_be_copied(cast, gm):
    eels = called(cast, Foe, "Mire eels").key
    gm.do("remove", foe=eels)
    assert refusal(gm, "copy-foe", foe=eels) == (409, "That foe is no longer on the table.")


def test_a_number_that_is_part_of_a_name_stays_in_its_copy(cast, gm):
    gm.do("edit-foe", {"name": "Unit 731"})
    gm.do("copy-foe", foe=cast.table.all(Foe)[-1].key)
    assert cast.table.all(Foe)[-1].name == "Unit 731 (2)"
