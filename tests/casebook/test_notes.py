"""What players write, and what is new to them."""

from campaigns.core.live.frames import CASEBOOK_NEWS
from tests.support.book import leaf, links, listed, read, write, write_clue, write_note, write_own
from tests.support.play import listen, refusal, unnoticed_by


def new_to(player):
    addresses = leaf(player).xpath(".//a[@data-page][.//*[.='New']]/@href")
    return {address.partition("=")[2] for address in addresses}


def test_a_note_is_for_the_cell_or_for_its_writer_and_the_gm(gm, player, other_player):
    maud = write(gm, "Maud", True)
    write_note(player, maud, "She is lying, 100%% sure.")
    with unnoticed_by(other_player):
        write_note(player, maud, "I trust her.", private=True)
    for person, private in ((gm, True), (player, True), (other_player, False)):
        assert ("100%% sure" in read(person, maud), "I trust" in read(person, maud)) == (True, private)
        assert listed(person, q="trust") == [maud] * private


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


def test_only_its_writer_changes_or_removes_a_note_and_the_gm_can_bring_it_back(gm, player, other_player):
    maud = write(gm, "Maud", True)
    note = write_note(player, maud, "First thought.")
    assert (
        refusal(other_player, "note", {"text": "Mine"}, note=note)[0]
        == refusal(other_player, "remove-own", own=note)[0]
        == 403
    )
    player.submit("note", {"text": "Second thought."}, note=note)
    removal = player.do("remove-own", own=note)
    assert "thought" not in read(other_player, maud)
    gm.do("undo", entry=removal.key)
    assert "Second thought." in read(other_player, maud)


def test_the_cell_writes_on_its_journal_and_never_on_the_gms_pages(gm, player, other_player):
    maud, journal, theory = (
        write(gm, "Maud", True),
        write_own(player, "Journal", "Met [[maud]]."),
        write_own(player, "Theory", private=True),
    )
    other_player.submit("own-page", {"name": "Our journal", "description": "Met [[Maud]] twice."}, page=journal)
    assert (links(player, journal), "Our journal" in read(player)) == ([("Maud", maud)], True)
    assert [refusal(other_player, "own-page", {"name": "X"}, page=key)[0] for key in (maud, theory)] == [403, 409]
    other_player.post("own-page", {"audience": other_player.label, "notes": "x"}, page=journal)
    assert journal in listed(player)
    assert refusal(gm, "reveal-page", page=theory, to="")[0] == refusal(gm, "show", page=theory)[0] == 409


def test_a_page_is_new_until_it_is_opened_and_again_with_a_clue(gm, player, other_player):
    player.do("read-all")
    maud = write(gm, "Maud", True)
    assert new_to(player) == {maud}
    gm.client.get(f"{gm.address}{player.label}/casebook?page={maud}")
    assert new_to(player) == {maud}
    read(player, maud)
    assert (new_to(player), maud in new_to(other_player)) == (set(), True)
    clue = write_clue(gm, "Mud.", on=maud)
    write_note(player, maud, "My own.")
    assert new_to(player) == set()
    gm.do("reveal-clue", clue=clue, to="")
    assert new_to(player) == {maud, clue}
    read(player, maud)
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
