"""What the feed's cards are made of."""

import pytest

from tests.support.cast import parse
from tests.support.play import regions


def card(person, entry):
    return parse(regions(person)["log"]).get_element_by_id(f"entry-{entry.key}")


def labels(element, path):
    return [" ".join(button.text_content().split()) for button in element.xpath(path)]


def test_a_roll_has_its_rollers_face(player, other_player):
    assert card(other_player, player.roll()).xpath("*[@class='face']//@href") == [f"#face-{player.label}"]


def test_correcting_a_roll_is_behind_more(gm, player):
    assert labels(card(gm, player.roll()), ".//details//button") == ["Correct"]


def test_undo_needs_no_menu(gm, player):
    assert labels(card(gm, player.roll()), "*[@class='roll-action']/form/button") == ["Undo"]


def test_players_get_no_tools(player):
    assert card(player, player.roll()).xpath(".//button | .//details") == []


@pytest.mark.parametrize("game", ["darkreach"])
@pytest.mark.parametrize(("round_number", "in_view"), [(0, []), (1, ["Deal harm"])])
def test_a_roll_keeps_its_harm_in_view_only_in_a_fight(gm, player, round_number, in_view):
    gm.post("round", number=round_number)
    assert labels(card(gm, player.roll()), ".//*[contains(@class, 'is-pressing')]//button") == in_view


def test_a_clue_is_drawn_as_a_find(gm, player):
    entry = gm.submit("edit-clue", {"text": "One red glove", "to": ""})
    assert "note--find" in card(player, entry).classes


def test_a_change_to_a_sheet_is_a_quiet_line(player):
    entry = player.do("tap-track", track="health", superficial=1, harm=1)
    assert "note--minor" in card(player, entry).classes
