"""An import changes no title or picture that players know, unless the GM ticks it."""

import re

import pytest

from tests.support.book import read
from tests.transfer.notes.folders import asked, bring, bring_ticked, edited, on_disk, picture, previewed, titled
from tests.transfer.test_commands import run

AMOS = "NPCs/Father Amos.md"
TEXT = "> [!read]\n> ![[amos.png]] A priest. ![[ring.png]]\n\n> [!clue] A ring\n> It bears a goat."
FILES = {AMOS: TEXT, "amos.png": picture("red"), "ring.png": picture("green")}
RETITLED = FILES | {AMOS: f"# Amos the cult leader\n{TEXT}"}


@pytest.fixture
def amos(cast, gm):
    bring(cast, FILES)
    gm.do("reveal-page", page=titled(cast, "Father Amos").key, to="")
    gm.do("reveal-clue", clue=titled(cast, "A ring").key)
    return titled(cast, "Father Amos")


def now(cast, piece):
    return cast.table.pieces[piece.key]


def test_the_preview_shows_both_titles(cast, amos):
    [question] = asked(previewed(cast, RETITLED))
    assert [side.words for side in question.sides] == ["Father Amos", "Amos the cult leader"]


def test_the_preview_lists_a_page_under_the_title_that_it_keeps(cast, amos):
    assert [line.title for line in previewed(cast, RETITLED).lines] == ["Father Amos"]


def test_the_command_prints_the_code_that_ticks_a_title(cast, amos, tmp_path):
    folder = on_disk(RETITLED, tmp_path / "Vault")
    run("import", folder, "--tick", re.search(r"--tick (\w+)", run("import", folder, "--dry-run"))[1])
    assert now(cast, amos).name == "Amos the cult leader"


def test_without_a_tick_all_but_the_title_is_updated(cast, amos):
    bring(cast, edited(RETITLED, AMOS, "A priest", "A tall priest"), replaces_all=True)
    assert "A tall priest" in titled(cast, "Father Amos").description


def test_a_title_that_stayed_can_be_ticked_in_a_later_import(cast, amos):
    bring(cast, edited(RETITLED, AMOS, "A priest", "A tall priest"))
    bring_ticked(cast, RETITLED)
    assert now(cast, amos).name == "Amos the cult leader"


def test_a_tick_holds_only_for_the_title_that_was_shown(cast, amos):
    [question] = asked(previewed(cast, RETITLED))
    bring(cast, edited(RETITLED, AMOS, "cult leader", "murderer"), ticked={question.answers[0].mark})
    assert now(cast, amos).name == "Father Amos"


def test_a_new_title_behind_the_name_that_they_know_needs_no_tick(cast, amos):
    bring(cast, FILES | {AMOS: f"---\ntitle: The Goat\npublic_name: Father Amos\n---\n{TEXT}"})
    assert (now(cast, amos).name, now(cast, amos).real_name) == ("Father Amos", "The Goat")


def test_a_clue_that_they_know_keeps_its_title_until_it_is_ticked(cast, amos):
    files, clue = edited(FILES, AMOS, "] A ring", "] The leader’s ring"), titled(cast, "A ring")
    bring(cast, files)
    assert now(cast, clue).title == "A ring"
    bring_ticked(cast, files)
    assert now(cast, clue).title == "The leader’s ring"


def test_a_picture_stays_until_it_is_ticked(cast, amos):
    files = FILES | {"amos.png": picture("blue")}
    new = bring(cast, files).pictures.keys["amos.png"]
    assert now(cast, amos).picture == amos.picture
    assert [side.picture for side in asked(bring_ticked(cast, files))[0].sides] == [amos.picture, new]
    assert now(cast, amos).picture == new


def test_a_picture_in_what_they_read_stays_until_it_is_ticked(cast, amos):
    files = FILES | {"ring.png": picture("blue"), "gm.png": picture("black"), AMOS: f"{TEXT}\n\n![[gm.png]]"}
    keys = bring(cast, files).pictures.keys
    assert now(cast, amos).attachments == amos.attachments | {"gm": keys["gm.png"]}
    bring_ticked(cast, files)
    assert now(cast, amos).attachments == {"ring": keys["ring.png"], "gm": keys["gm.png"]}


def test_a_public_name_that_they_have_read_in_a_link_stays(cast, gm, player):
    files = {"Bridge.md": "> [!read]\n> [[Elias Crowe]] waits.", "Elias Crowe.md": "---\npublic_name: The Tollman\n---"}
    bring(cast, files)
    gm.do("reveal-page", page=titled(cast, "Bridge").key, to="")
    bring(cast, files | {"Elias Crowe.md": "Unmasked."})
    assert "The Tollman waits." in read(player, titled(cast, "Bridge").key)


def test_a_tag_in_the_gms_text_does_not_change_the_kind_that_they_know(cast, gm):
    bring(cast, {"Places/Mill.md": "Old."})
    gm.do("reveal-page", page=titled(cast, "Mill").key, to="")
    bring(cast, {"Places/Mill.md": "It is a mimic. #monster"})
    assert titled(cast, "Mill").sort == "place"
