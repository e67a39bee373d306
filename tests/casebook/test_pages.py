"""The GM's pages: writing them, making them known, and what follows from a change."""

import pytest

from campaigns.casebook import older_links
from campaigns.core.state.pieces import Clue, Foe, Page, Scene
from campaigns.core.util import limits
from tests.promises.moves import picture
from tests.support.book import leaf, links, listed, mentions, read, write, write_clue, write_note, write_scene
from tests.support.cast import parse
from tests.support.play import ODD_NAMES, called, refusal, seen, state, undoable


def test_the_casebook_lists_every_foe_clue_and_scene_and_the_notepad(cast, gm, player):
    table = cast.table
    assert {one.key for kind in (Foe, Clue, Scene) for one in table.all(kind)} | {"notepad"} <= set(listed(gm))
    known = [called(cast, Foe, "Mire"), called(cast, Clue, "The bell rope"), table.scene, *table.hunters]
    assert set(listed(player)) == {one.key for one in known}


def test_a_page_is_the_gms_until_it_is_given_to_one_hunter_or_the_table(gm, player, other_player, screen):
    key = write(gm, "Maud", description="The last to leave.", notes="She lies.")
    readers = (player, other_player, screen)
    assert [key in listed(one) for one in readers] == [False] * 3
    gm.do("reveal-page", page=key, to=player.label)
    assert [key in listed(one) for one in readers] == [True, False, False]
    told = gm.do("reveal-page", page=key, to="")
    assert all("The last to leave." in read(one, key) and "She lies" not in read(one, key) for one in readers)
    gm.do("undo", entry=told.key)
    assert [key in listed(one) for one in readers] == [True, False, False]
    gm.do("reveal-page", page=key, to="gm")
    assert key not in listed(player)


def test_preparing_stays_out_of_the_log_and_is_undone_from_the_changes(cast, gm):
    key = write(gm, "Maud")
    write_clue(gm, "Mud.", on=key), write_scene(gm, "The kitchen", key), gm.do("notepad", {"text": "Buy dice"})
    assert parse(gm.page()).xpath("//*[@id='log']/*") == []
    undos = leaf(gm, view="changes").xpath(".//form[starts-with(@action, 'do-undo')]/@action")
    assert len(undos) == cast.entries.count() == 5
    gm.do("undo", entry=undos[-1].partition("=")[2])
    assert gm.get("casebook", page=key).status_code == 404


def test_a_public_name_stands_in_until_it_is_dropped(cast, gm, player):
    crake = write(gm, "Josiah Crake", True, sort="foe", public_name="The Sexton")
    maud = write(gm, "Maud", True, description="She fears [[josiah crake]].")
    write_note(player, maud, "Ask [[The Sexton]].")
    assert links(player, maud) == [("The Sexton", crake)] * 2
    gm.do("bring-on", thing=crake)
    assert gm.do("harm", foe=crake, amount=1).text == "The Sexton takes 1 harm"
    assert ("Crake" in seen(gm, "foes"), "Crake" in player.page()) == (True, False)
    with undoable(cast):
        assert gm.do("reveal-name", page=crake).text == "The Sexton is Josiah Crake"
    assert links(player, maud) == [("josiah crake", crake), ("Josiah Crake", crake)]


def test_renaming_keeps_links_even_when_another_page_takes_the_old_title(gm, player):
    guard = write(gm, "Guard", other_names="the watchman")
    gate = write(gm, "Gate", True, description="A [[Guard]] stands here.", notes="[[guard]], [[The Watchman]]")
    gm.submit("edit-page", {"name": "Tom"}, page=guard)
    assert links(gm, gate) == [("Tom", guard), ("Tom", guard), ("The Watchman", guard)]
    other = write(gm, "Guard")
    assert {key for _, key in links(gm, gate)} == {guard}
    assert (mentions(gm, guard), mentions(gm, other)) == (["Gate"], [])
    assert "A Guard stands here." in read(player, gate)


def test_a_renamed_hunter_or_clue_keeps_its_links(gm, player):
    clue = write_clue(gm, "Salt.", title="Salt water")
    key = write(gm, "Notes", notes="[[Maren Thistle]] finds [[Salt water]]")
    player.do("edit-sheet", {"name": "Mara"}), gm.do("edit-clue", {"title": "Brine"}, clue=clue)
    assert links(gm, key) == [("Mara", player.label), ("Brine", clue)]


def test_a_link_to_nothing_makes_its_page_in_one_tap(cast, gm):
    key = write(gm, "Crake", notes="Of [[the old parish]], and [[Crake]] himself.")
    (address,) = leaf(gm, key).xpath(".//form[starts-with(@action, 'do-make-page')]/@action")
    for _ in range(2):
        gm.client.post(gm.address + address)
    made = called(cast, Page, "the old parish")
    assert (len(cast.table.all(Page)), links(gm, key)) == (2, [("the old parish", made.key), ("Crake", key)])
    gm.submit("edit-clue", {"text": "It drowned."}, named=made.name, instead=made.key)
    assert links(gm, key)[0] == ("the old parish", cast.table.all(Clue)[-1].key)


def test_of_two_pages_with_one_title_a_folder_picks_one_and_otherwise_the_older_has_it(gm):
    place, scene = write(gm, "The belfry", sort="place"), write_scene(gm, "The belfry")
    key = write(gm, "Plan", notes="[[The belfry]] [[scenes/The belfry]]")
    assert [key for _, key in links(gm, key)] == [place, scene]
    assert "Another page has this title" in read(gm, scene)


def test_a_cycle_of_links_and_embeds_is_only_links(gm):
    one, other = write(gm, "One", notes="![[Other]] ![[One]]"), write(gm, "Other", notes="![[One]]")
    assert (links(gm, one), mentions(gm, one)) == ([("Other", other), ("One", one)], ["Other"])


def test_a_person_who_is_given_numbers_keeps_page_links_and_clues_and_stays_a_person_to_players(cast, gm, player):
    maud = write(gm, "Maud", True)
    write_clue(gm, "She is cold.", on=maud, to="")
    diary, before = write(gm, "Diary", notes="[[Maud]]"), read(player, maud)
    with undoable(cast):
        gm.do("edit-page", page=maud, sort="foe")
    gm.do("edit-foe", {"sheet.tier": 3}, foe=maud), gm.do("quarry", foe=maud, quarry=1), gm.do("bring-on", thing=maud)
    assert (cast.table.get(Foe, maud).sheet.tier, links(gm, diary)) == (3, [("Maud", maud)])
    assert read(player, maud) == before.replace("New ", "")
    assert (maud in listed(player, section="person"), seen(player, "foes").endswith("scene Maud")) == (True, True)
    assert "Quarry" not in read(player)
    gm.do("reveal-foe", foe=maud, revealed=1)
    assert (listed(player)[0], "She is cold." in read(player, maud)) == (maud, True)


def test_a_known_foe_stays_in_the_casebook_when_it_is_out_of_sight_or_off_the_stage(cast, gm, player):
    eels = called(cast, Foe, "Mire eels").key
    gm.do("reveal-foe", foe=eels), gm.do("take-off", thing=eels)
    assert (eels in listed(player), "Mire eels" in seen(player, "foes")) == (True, False)


def test_the_dossier_comes_first_and_counts_only_what_is_known(gm, player):
    crake = write(gm, "Zed Crake", sort="foe")
    gm.do("quarry", foe=crake, quarry=1)
    write_clue(gm, "He rings.", on=crake, to=""), write_clue(gm, "Nine plots.", on=crake)
    write_clue(gm, "Say it aloud.", on=crake, title="His own name", is_weakness="on", to="")
    assert "Crake" not in read(player)
    gm.do("reveal-page", page=crake, to="")
    assert listed(player)[0] == crake
    assert "Zed Crake His own name 2 clues · 0 notes" in read(player)
    assert read(player, crake).index("Say it aloud") < read(player, crake).index("He rings")


def test_a_clue_may_be_about_several_pages_and_a_wrong_name_is_told(cast, gm):
    maud, kit = write(gm, "Maud"), write(gm, "Tarrow, Kit")
    clue = write_clue(gm, "They are kin.", about="maud, [[Tarrow, Kit]]")
    assert cast.table.get(Clue, clue).about == (maud, kit)
    assert gm.form_values("edit-clue", clue=clue)["about"] == ["[[Maud]] [[Tarrow, Kit]]"]
    assert "No page is called “Moad”" in refusal(gm, "edit-clue", {"about": "Moad"}, clue=clue)[1]


def test_view_as_shows_the_page_as_that_hunter_has_it(gm, player, other_player):
    key = write(gm, "Crake", player, public_name="The Sexton", description="Tall. %%Dead.%%", notes="Drowned.")
    theirs = read(gm, key, **{"as": player.label})
    assert "The Sexton Tall." in theirs
    assert not any(word in theirs for word in ("Crake", "Dead", "Drowned"))
    assert "does not know this page" in read(gm, key, **{"as": other_player.label})


def test_the_gms_text_on_a_hunter_is_not_their_players(cast, gm, player):
    with undoable(cast):
        gm.submit("hunter-notes", {"text": "Owes the reeve."}, hunter=player.label)
    gm.submit("hunter-notes", {"text": "Owes the reeve money."}, hunter=player.label)
    assert ("reeve money" in read(gm, player.label), listed(gm, q="owes reeve")) == (True, [player.label])
    assert all(
        "Owes" not in player.page(path, page=player.label) for path in ("", "casebook", "export-hunter", "print")
    )


def test_and_another_opens_the_next_of_the_same_kind_for_the_same_scene(cast, gm):
    scene = write_scene(gm, "The nave")
    values = gm.form_values("edit-page", **{"for": scene}) | {"name": "Crypt", "sort": "place", "again": 1}
    again = parse(gm.post("edit-page", values, **{"for": scene}).text)
    assert again.xpath("//input[@name='sort'][@checked]/@value | //input[@name='name']/@value") == ["place"]
    assert f"for={scene}" in again.xpath("//form/@action")[0]
    assert cast.table.get(Scene, scene).holds == ((called(cast, Page, "Crypt").key, 1),)


def test_a_text_past_the_limit_is_refused_and_handed_back(gm):
    longest = "字" * limits.PAGE_LENGTH
    assert longest in read(gm, write(gm, "Long", notes=longest))
    reply = gm.post("edit-page", {"name": "Longer", "notes": f"{longest}!"})
    assert (reply.status_code, "at most 100000 characters" in reply.text, f"{longest}!" in reply.text) == (
        422,
        True,
        True,
    )


def test_two_editors_of_one_page_both_keep_their_fields(cast, gm):
    key = write(gm, "Maud")
    first, second = (gm.form_values("edit-page", page=key) for _ in range(2))
    gm.do("edit-page", first | {"public_name": "The widow"}, page=key)
    gm.do("edit-page", second | {"name": "Maud Tarrow"}, page=key)
    page = cast.table.get(Page, key)
    assert (page.name, page.real_name) == ("The widow", "Maud Tarrow")


@pytest.mark.parametrize("name", [*ODD_NAMES, "AC/DC", "Room #3"])
def test_an_odd_title_is_shown_linked_and_found_as_typed(gm, player, name):
    key = write(gm, name, True)
    other = write(gm, "Other", True, description=f"[[{name}]]")
    assert (links(player, other), listed(player, q=name)[0]) == ([(name, key)], key)


def test_a_picture_is_served_to_those_who_know_its_page_and_in_a_small_size_too(cast, gm, player, other_player):
    key = write(gm, "The map", sort="handout")
    gm.do("picture", {"file": picture()}, page=key)
    address, hall = (
        f"picture-{cast.table.get(Page, key).picture}",
        write(gm, "Hall", True, description="![[The map.png]]"),
    )
    gm.do("reveal-page", page=key, to=player.label)
    assert [one.get(address, small=1).status_code for one in (player, other_player)] == [200, 404]
    assert [address in one.page("casebook", page=hall) for one in (player, other_player)] == [True, False]
    assert "nothing to delete" in gm.dialog("free-pictures").text


def test_the_check_of_the_prep_lists_each_kind_of_slip(cast, gm):
    gm.do("clear-stage")
    hidden, covered = write(gm, "Edith"), write(gm, "Crake", public_name="The Sexton")
    write(gm, "Letter", description="[[Edith]], [[Edith|her]], [[Crake]] %%[[Edith]]%%", notes="[[Nowhere]] [[Edith]]")
    write_scene(gm, "Later", called(cast, Clue, "Eleven").key, hidden, covered), write(gm, "edith")
    found = {
        heading.text: [" ".join(item.text_content().split()) for item in heading.getnext().getnext().xpath("li/p")]
        for heading in leaf(gm, view="check").xpath(".//h3")
    }
    assert [one.lower() for one in found.pop("Two pages of one title")] == ["edith"]
    assert found == {
        "Links that lead nowhere": ["“Nowhere”, in Letter"],
        "Hidden clues that no unplayed scene holds": [called(cast, Clue, "A pawn").text],
        "Players’ text that names a hidden page": ["“Edith”, in Letter"],
    }


def test_many_older_links_are_kept_in_steps_that_one_undo_takes_back(cast, gm, monkeypatch):
    monkeypatch.setattr(older_links, "PAGES_IN_A_STEP", 2)
    hub = write(gm, "Hub")
    spokes = [write(gm, f"Spoke {number}", notes="See [[Hub]].") for number in range(5)]
    gm.do("edit-page", {"name": "Old hub"}, page=hub)
    before, logged = state(cast), cast.entries.count()
    entry = gm.do("edit-page", {"name": "Hub"})
    after = state(cast)
    assert (cast.entries.count() - logged, {links(gm, spoke)[0][1] for spoke in spokes}) == (3, {hub})
    gm.do("undo", entry=entry.key)
    assert state(cast) == before
    gm.do("restore", entry=entry.key)
    assert state(cast) == after
