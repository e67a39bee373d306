"""What players write, and what is new to them."""

import pytest

from campaigns.core.live.frames import CASEBOOK_NEWS
from tests.support.book import links, listed, page_view, read, write, write_clue, write_note, write_own
from tests.support.play import listen, refusal, unnoticed_by


def new_to(player):
    addresses = page_view(player).xpath(".//a[@data-page][.//*[.='New']]/@href")
    return {address.partition("=")[2] for address in addresses}


def test_the_whole_cell_reads_a_note_as_it_was_typed(gm, player, other_player):
    maud = write(gm, "Maud", True)
    write_note(player, maud, "She is lying, 100%% sure.")
    for person in (gm, player, other_player):
        assert "100%% sure" in read(person, maud)


def test_a_private_note_is_kept_from_the_other_players(gm, player, other_player):
    maud = write(gm, "Maud", True)
    with unnoticed_by(other_player):
        write_note(player, maud, "I trust her.", private=True)
    for person in (gm, player):
        assert "I trust" in read(person, maud)
        assert listed(person, q="trust") == [maud]
    assert "I trust" not in read(other_player, maud)
    assert listed(other_player, q="trust") == []


def test_a_note_goes_with_its_page(gm, player, other_player):
    alder = write(gm, "Alder", player)
    with unnoticed_by(other_player):
        write_note(player, alder, "He signed it.")
    assert listed(other_player, q="signed") == []
    gm.do("reveal-page", page=alder, to="")
    assert listed(other_player, q="signed") == [alder]


def test_a_note_that_is_sent_twice_is_there_once(gm, player):
    maud = write(gm, "Maud", True)
    for _ in range(2):
        player.client.post(f"{player.address}do-note?on={maud}", {"text": "Twice.", "audience": "~"})
    assert read(player, maud).count("Twice.") == 1


def test_another_player_cannot_touch_a_note(gm, player, other_player):
    note = write_note(player, write(gm, "Maud", True), "First thought.")
    assert refusal(other_player, "note", {"text": "Mine"}, note=note)[0] == 403
    assert refusal(other_player, "remove-own", own=note)[0] == 403


def test_the_gm_brings_a_removed_note_back_as_it_was_last_written(gm, player, other_player):
    maud = write(gm, "Maud", True)
    note = write_note(player, maud, "First thought.")
    player.submit("note", {"text": "Second thought."}, note=note)
    removal = player.do("remove-own", own=note)
    assert "thought" not in read(other_player, maud)
    gm.do("undo", entry=removal.key)
    assert "Second thought." in read(other_player, maud)


def test_any_player_writes_on_the_cells_journal(gm, player, other_player):
    maud, journal = write(gm, "Maud", True), write_own(player, "Journal", "Met [[maud]].")
    other_player.submit("own-page", {"name": "Our journal", "description": "Met [[Maud]] twice."}, page=journal)
    assert links(player, journal) == [("Maud", maud)]
    assert "Our journal" in read(player)


def test_no_player_writes_on_the_gms_page(gm, player):
    assert refusal(player, "own-page", {"name": "X"}, page=write(gm, "Maud", True))[0] == 403


def test_no_player_writes_on_anothers_private_page(player, other_player):
    theory = write_own(player, "Theory", private=True)
    assert refusal(other_player, "own-page", {"name": "X"}, page=theory)[0] == 409


def test_another_player_cannot_make_the_journal_private(player, other_player):
    journal = write_own(player, "Journal")
    other_player.post("own-page", {"audience": other_player.label, "notes": "x"}, page=journal)
    assert journal in listed(player)


def test_the_gm_cannot_make_a_players_private_page_known(gm, player):
    theory = write_own(player, "Theory", private=True)
    assert refusal(gm, "reveal-page", page=theory, to="")[0] == 409
    assert refusal(gm, "show", page=theory)[0] == 409


@pytest.fixture
def new_page(gm, player):
    player.do("read-all")
    return write(gm, "Maud", True)


def test_a_page_is_new_to_each_player_until_they_open_it(player, other_player, new_page):
    assert new_to(player) == {new_page}
    read(player, new_page)
    assert new_to(player) == set()
    assert new_page in new_to(other_player)


def test_a_page_stays_new_when_the_gm_opens_it_as_that_hunter(gm, player, new_page):
    gm.client.get(f"{gm.address}{player.label}/casebook?page={new_page}")
    assert new_to(player) == {new_page}


def test_a_players_own_note_is_not_new_to_them(player, new_page):
    read(player, new_page)
    write_note(player, new_page, "My own.")
    assert new_to(player) == set()


def test_a_page_is_new_again_once_a_clue_on_it_is_revealed(gm, player, new_page):
    read(player, new_page)
    clue = write_clue(gm, "Mud.", on=new_page)
    assert new_to(player) == set()
    gm.do("reveal-clue", clue=clue, to="")
    assert new_to(player) == {new_page, clue}
    read(player, new_page)
    assert new_to(player) == set()


def test_an_open_casebook_is_told_of_each_change_that_it_could_show(gm, player):
    hidden, maud = write(gm, "Crake"), write(gm, "Maud", True, description="She fears [[Crake]].")
    changes = [({"description": "[[Crake]]!"}, maud), ({"public_name": "The Sexton"}, hidden), ({"name": "Mo"}, maud)]
    for fields, key in changes:
        listen(player)
        edit = gm.do("edit-page", fields, page=key)
        gm.do("undo", entry=edit.key)
        assert player.frames == [CASEBOOK_NEWS] * 2
    with unnoticed_by(player):
        gm.do(
            "edit-page", {"description": "She fears [[Crake]].%%Rightly.%%", "notes": "x", "properties": "y"}, page=maud
        )
        gm.do("edit-page", {"description": "Tall.", "name": "Josiah Crake"}, page=hidden)
