"""A writer changes or removes their line, and the GM removes any."""

import pytest

from tests.support.book import write
from tests.support.cast import parse
from tests.support.play import refusal, regions
from tests.transfer.files import exported, members


def everywhere(cast):
    pages = ["".join(regions(one).values()) + one.page("log") + one.page("feed") for one in cast.people[:4]]
    return "".join(pages) + str(members(exported(cast.campaign_id)))


@pytest.mark.parametrize("to", ["", "gm"])
def test_an_edit_leaves_the_old_words_nowhere(cast, player, to):
    player.do("edit-line", {"text": "A thought"}, entry=player.do("say", {"text": "A zzslip", "to": to}).key)
    assert "A thought" in regions(cast.gm)["log"]
    assert "zzslip" not in everywhere(cast)


def test_a_search_finds_the_new_words(player):
    line = player.do("say", {"text": "Zebra"})
    player.do("edit-line", {"text": "Okapi"}, entry=line.key)
    assert [f"entry-{line.key}" in player.page("log", q=word) for word in ("zebra", "okapi")] == [False, True]


@pytest.mark.parametrize("to", ["", "gm"])
def test_a_line_that_its_writer_removes_is_nowhere(cast, player, to):
    player.do("remove-line", {}, entry=player.do("say", {"text": "A zzslip", "to": to}).key)
    assert "zzslip" not in everywhere(cast)
    assert "data-line" not in regions(cast.gm)["log"]


def test_a_line_that_its_writer_removed_cannot_be_restored(gm, player):
    line = player.do("say", {"text": "A slip", "to": "gm"})
    player.do("remove-line", {}, entry=line.key)
    assert "cannot be brought back" in refusal(gm, "restore", entry=line.key)[1]


def links_in_the_last_line(person):
    return parse(regions(person)["log"]).xpath("(//*[@data-line])[1]//a/@href")


@pytest.mark.parametrize("text", ["To [[The weir]]", "To [[The weir|the water]]"])
def test_an_edit_keeps_a_link(gm, player, text):
    key = write(gm, "The weir", known=True)
    line = player.do("say", {"text": text})
    assert player.form_values("edit-line", entry=line.key)["text"][0].strip() == text
    player.do("edit-line", {"text": f"{text}, quickly"}, entry=line.key)
    assert links_in_the_last_line(gm) == [f"casebook?page={key}"]


def test_a_shared_line_keeps_a_link_with_its_own_words(gm, player, other_player):
    key = write(gm, "Dr Vane", known=True, public_name="The man in grey")
    player.do("share-message", entry=gm.do("say", {"text": "Ask [[Dr Vane|him]]", "to": player.label}).key)
    assert links_in_the_last_line(other_player) == [f"casebook?page={key}"]
    assert "Vane" not in regions(other_player)["log"]


def test_the_gm_edits_their_own_line(gm, player):
    gm.do("edit-line", {"text": "Dusk %%soon%%"}, entry=gm.do("say", {"text": "Dawn"}).key)
    assert "The GM: Dusk" in regions(player)["log"]
    assert "soon" not in regions(player)["log"]


@pytest.mark.parametrize("action", ["edit-line", "remove-line"])
def test_nobody_else_may_put_words_in_a_writers_mouth(gm, player, other_player, action):
    line = player.do("say", {"text": "Mine"})
    assert [refusal(one, action, {"text": "Theirs"}, entry=line.key)[0] for one in (gm, other_player)] == [403, 403]


def test_a_player_cannot_change_what_the_gm_told_them(gm, player):
    line = gm.do("say", {"text": "Yours", "to": player.label})
    assert refusal(player, "edit-line", {"text": "Mine"}, entry=line.key)[0] == 403


def test_the_gm_removes_any_line(gm, player):
    gm.do("undo", entry=player.do("say", {"text": "Something rude"}).key)
    assert "rude" not in regions(player)["log"]
