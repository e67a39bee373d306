"""What a hunter's page in the casebook tells the other players."""

import pytest

from campaigns.core.live.frames import CASEBOOK_NEWS
from tests.support.play import listen, unnoticed_by, words


def page_of(hunter, reader):
    return words(reader.page("casebook", page=hunter.label))


@pytest.mark.parametrize("game", ["reckoning"])
def test_it_shows_their_concept_and_creed(player, other_player):
    sheet = player.hunter.sheet
    assert f"Concept {sheet.concept} Creed {sheet.creed}" in page_of(player, other_player)


@pytest.mark.parametrize("game", ["darkreach"])
def test_it_shows_their_tier_and_best_skills(player, other_player):
    sheet = player.hunter.sheet
    assert f"Tier {sheet.tier} Best Skills {sheet.summary}" in page_of(player, other_player)


def test_it_shows_nothing_of_their_notes_or_gear(player, other_player):
    with unnoticed_by(other_player):
        player.submit("edit-sheet", {"sheet.notes": "zzsecret", "sheet.gear": "zzsecret"}, part="story")
    assert player.hunter.sheet.notes == "zzsecret"
    assert "zzsecret" not in other_player.page("casebook", page=player.label)


@pytest.mark.parametrize("game", ["reckoning"])
def test_an_open_page_hears_of_a_new_concept(player, other_player):
    listen(other_player)
    player.submit("edit-sheet", {"sheet.concept": "Locksmith"}, part="calling")
    assert CASEBOOK_NEWS in "".join(other_player.frames)
