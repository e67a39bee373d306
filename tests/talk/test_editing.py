"""A writer changes or removes their line, and the GM removes any."""

import pytest

from tests.support.book import write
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


def test_an_edit_keeps_a_link(gm, player):
    key = write(gm, "The weir", known=True)
    line = player.do("say", {"text": "To [[The weir]]"})
    assert player.form_values("edit-line", entry=line.key)["text"][0].strip() == "To [[The weir]]"
    player.do("edit-line", {"text": "Run to [[The weir]]"}, entry=line.key)
    assert f"casebook?page={key}" in regions(gm)["log"]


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
