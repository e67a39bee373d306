"""Show: on every screen, or on one phone."""

import pytest

from campaigns.core.state.pieces import Clue, Foe, Showing
from tests.support.book import listed, write, write_clue, write_scene
from tests.support.play import called, refusal, seen, unnoticed_by


@pytest.fixture
def letter(gm):
    """A page that was hidden until it was shown."""
    key = write(gm, "Edith’s confession", public_name="A letter", description="Do *not* ring. %%She did.%%")
    gm.do("show", page=key)
    return key


def test_a_shown_page_is_up_until_it_is_taken_down(gm, player, screen, letter):
    assert all("A letter Do not ring." in seen(one, "shown") for one in (player, screen))
    gm.press("Stop showing")
    assert seen(screen, "shown") == seen(player, "shown") == ""


def test_a_page_that_is_up_cannot_be_shown_again(gm, letter):
    assert refusal(gm, "show", page=letter) == (200, "That is being shown already.")


def test_a_page_stays_known_after_it_is_taken_down(gm, player, letter):
    gm.press("Stop showing")
    assert letter in listed(player)


def test_one_undo_takes_a_showing_back_whole(cast, gm, player, screen):
    for about in (
        {"foe": called(cast, Foe, "The Sexton").key},
        {"clue": called(cast, Clue, "Eleven").key},
        {"scene": write_scene(gm, "Crypt")},
    ):
        entry = gm.do("show", **about)
        assert seen(screen, "shown")
        gm.do("undo", entry=entry.key)
        assert (seen(screen, "shown"), set(about.values()) & set(listed(player))) == ("", set())


def test_a_clue_that_one_hunter_holds_goes_to_their_phone_alone(gm, player, other_player, screen):
    gm.do("show", page=write(gm, "The map"))
    clue = write_clue(gm, "Your own name is on it.", to=player.label)
    with unnoticed_by(other_player, screen):
        gm.do("show", clue=clue)
        gm.do("show", page=write(gm, "A photograph"), to=player.label)
    assert ("A photograph" in seen(player, "shown"), "The map" in seen(screen, "shown")) == (True, True)
    gm.do("show", clue=clue, to=other_player.label)
    assert ("Your own name" in seen(other_player, "shown"), "Your own name" in screen.page()) == (True, False)
    gm.do("show", clue=clue, to="")
    assert all("Your own name" in seen(one, "shown") for one in (player, screen))


SENTENCES = [f"Grave {number} was never moved." for number in range(80)]


def test_a_long_text_is_paged_on_the_screen_alone(gm, player, screen):
    gm.do("show", page=write(gm, "The register", description=" ".join(SENTENCES)))
    parts = [seen(screen, "shown")]
    while f"{len(parts)} of {len(parts)}" not in parts[-1]:
        with unnoticed_by(player):
            gm.press("Next part")
        parts.append(seen(screen, "shown"))
    assert len(parts) > 2
    assert all(sum(sentence in part for part in parts) == 1 for sentence in SENTENCES)


def test_a_long_text_is_whole_on_a_phone(gm, player):
    gm.do("show", page=write(gm, "The register", description=" ".join(SENTENCES)))
    assert " ".join(SENTENCES) in seen(player, "shown")


def test_a_shown_page_follows_an_edit(gm, screen, letter):
    gm.do("edit-page", {"description": "Ring twice."}, page=letter)
    assert "Ring twice." in seen(screen, "shown")


def test_a_shown_page_comes_down_with_the_scene(cast, gm, letter):
    gm.do("start-scene", scene=write_scene(gm, "Crypt"))
    assert cast.table.all(Showing) == []
