"""Taking a page back loses nobody's words, and no undo shows words to someone who could not read them."""

import pytest

from tests.support.book import book_of, listed, read, write, write_clue, write_note, write_own
from tests.support.play import refusal, undoable, words


def test_a_page_that_is_unknown_again_is_named_nowhere(gm, player, screen):
    page = write(gm, "Ondine", True)
    gm.do("show", page=page)
    gm.do("reveal-page", page=page, to="gm")
    pages = [player.page(), screen.page(), player.page("log"), book_of(player, q="ondin"), player.page("take-home")]
    assert [one for one in pages if "Ondine" in one] == []


def test_undoing_that_brings_its_cards_back(cast, gm, player):
    page = write(gm, "Ondine", True)
    with undoable(cast):
        hidden = gm.do("reveal-page", page=page, to="gm")
    gm.do("undo", entry=hidden.key)
    assert "In the casebook: Ondine" in words(player.page("log"))


@pytest.fixture
def stray_note(player, other_player):
    page = write_own(player, "Suspects")
    note = write_note(other_player, page, "It is the baker.")
    player.do("own-page", {"name": "Zebras", "audience": player.label}, page=page)
    return note


def test_a_writer_keeps_a_note_on_a_page_that_has_become_private(stray_note, other_player):
    assert stray_note in listed(other_player)
    assert "It is the baker." in read(other_player, stray_note)
    assert "It is the baker." in other_player.page("take-home")


def test_such_a_note_tells_nothing_of_its_page(stray_note, other_player):
    assert "Zebras" not in book_of(other_player) + book_of(other_player, page=stray_note)


def test_such_a_note_reaches_no_other_player(stray_note, cast):
    assert listed(cast.players[2], q="baker") == []


def test_a_page_that_another_has_written_on_stays_the_cells(player, other_player):
    page = write_own(player, "Suspects")
    other_player.do("own-page", {"description": "The baker."}, page=page)
    for action, data, args in (
        ("own-page", {"audience": player.label}, {"page": page}),
        ("remove-own", {}, {"own": page}),
    ):
        assert f"also has words by {other_player.hunter.name}" in refusal(player, action, data, **args)[1]


def test_no_undo_shares_what_a_player_wrote_after_making_a_note_private(gm, player):
    note = write_note(player, write(gm, "Maud", True), "Hello.")
    hidden = player.do("note", {"audience": player.label}, note=note)
    player.do("note", {"text": "I am the mole."}, note=note)
    assert "while it was private" in refusal(gm, "undo", entry=hidden.key)[1]


def test_no_undo_brings_a_private_text_back_into_a_note_that_is_shared_now(gm, player):
    note = write_note(player, write(gm, "Maud", True), "I am the mole.", private=True)
    cleaned = player.do("note", {"text": "Hello."}, note=note)
    player.do("note", {"audience": ""}, note=note)
    assert "while it was private" in refusal(gm, "undo", entry=cleaned.key)[1]


def test_no_restore_shares_what_a_player_wrote_while_a_page_was_private(gm, player):
    page = write_own(player, "Diary", private=True)
    shared = player.do("own-page", {"audience": ""}, page=page)
    gm.do("undo", entry=shared.key)
    player.do("own-page", {"description": "I am the mole."}, page=page)
    assert "while it was private" in refusal(gm, "restore", entry=shared.key)[1]


def test_no_undo_takes_away_a_public_name_that_was_given_before_the_reveal(gm):
    page = write(gm, "Elias Crowe")
    masked = gm.do("edit-page", {"public_name": "The Tollman"}, page=page)
    gm.do("reveal-page", page=page, to="")
    assert "“Elias Crowe” from a time when it was hidden" in refusal(gm, "undo", entry=masked.key)[1]


def test_no_undo_puts_a_struck_sentence_back_into_a_clue_that_has_been_given(gm, player):
    clue = write_clue(gm, "A glove. It is the mayor’s.")
    edit = gm.do("edit-clue", {"text": "A glove."}, clue=clue)
    gm.do("reveal-clue", clue=clue, to=player.label)
    assert refusal(gm, "undo", entry=edit.key)[0] == 409


def test_an_edit_of_a_known_page_can_be_undone(gm, player):
    page = write(gm, "Maud", True, description="A cook.")
    gm.do("undo", entry=gm.do("edit-page", {"description": "A spy."}, page=page).key)
    assert "A cook." in read(player, page)


def test_the_gm_can_restore_a_reveal_after_mending_the_page(cast, gm, player):
    page = write(gm, "Maud", True, description="A cok.")
    gm.do("undo", entry=(reveal := cast.entries.last()).key)
    gm.do("edit-page", {"description": "A cook."}, page=page)
    gm.do("restore", entry=reveal.key)
    assert "A cook." in read(player, page)


def test_a_line_whose_links_grow_past_the_limit_is_refused_whole(gm):
    write(gm, "X", public_name="The tall pale man who came over on the last ferry of the year")
    assert "too long for one line" in refusal(gm, "say", {"text": "[[X]]" * 400})[1]
