"""The file that a player takes home. Its secrets are in tests/promises/test_casebook_secrets.py."""

import pytest

from campaigns.core.state.pieces import Page
from campaigns.core.util import limits
from tests.promises.moves import GAMES, picture
from tests.support.book import write, write_clue, write_note, write_own
from tests.support.cast import parse
from tests.support.play import seen


def taken(player):
    return parse(player.page("take-home"))


@pytest.mark.parametrize("game", GAMES)
def test_it_holds_the_sheet_the_casebook_and_the_recaps_and_needs_nothing_else(cast, gm, player):
    gm.submit("start-session")
    maud = write(gm, "Maud", True, description="She fears [[Zed]] and [[Crake]].")
    zed = write(gm, "Zed", True), write(gm, "Crake")
    gm.do("picture", {"file": picture()}, page=maud)
    gm.submit("reveal-clue", {"to": player.label}, clue=write_clue(gm, "Her boots are wet.", on=maud))
    write_note(player, maud, "She <lies>.", private=True), write_own(player, "My list", "Salt")
    file = taken(player)
    words = " ".join(file.text_content().split())
    wanted = (player.hunter.name, "Gear", "Session 1", "She fears Zed", "Her boots are wet.", "She <lies>.", "My list")
    assert [one for one in wanted if one not in words] == []
    assert f"#page-{zed[0]}" in file.xpath("//@href")
    assert {link.removeprefix("#") for link in file.xpath("//@href")} <= set(file.xpath("//@id"))
    assert [source.partition(",")[0] for source in file.xpath("//@src")] == ["data:image/webp;base64"]
    assert file.xpath("//script | //link | //form") == []


def test_it_holds_the_hunters_own_messages_and_whispers_unless_they_are_undone(gm, player, other_player):
    gm.do("message", {"text": "You know **that** hand.", "to": player.label})
    gm.do("undo", entry=gm.submit("message", {"text": "A slip", "to": player.label}).key)
    player.submit("whisper", {"text": "<b>Whose</b> is it?"})
    own, others = (taken(one).text_content() for one in (player, other_player))
    words = ("You know that hand.", "<b>Whose</b> is it?", "A slip")
    assert ([one in own for one in words], [one in others for one in words]) == ([True, True, False], [False] * 3)


def test_no_text_of_a_players_can_fetch_a_hidden_picture(cast, gm, player):
    gm.do("picture", {"file": picture()}, page=(hidden := write(gm, "Crake")))
    key = cast.table.get(Page, hidden).picture
    write_own(player, "Guess", f'<img src="picture-{key}"> ![](picture-{key}) ![[Crake]]')
    assert taken(player).xpath("//img") == []


def test_pictures_past_its_room_are_said_to_be_left_out(gm, player, monkeypatch):
    monkeypatch.setattr(limits, "TAKE_HOME_PICTURE_BYTES", 1)
    for title in ("Ann", "Bea"):
        gm.do("picture", {"file": picture()}, page=write(gm, title, True))
    file = taken(player)
    assert (len(file.xpath("//img")), file.text_content().count("no room for another picture")) == (1, 1)


def test_it_is_offered_from_the_end_of_a_session_until_the_next(gm, player):
    offered = [seen(player, "parting")]
    for step in ("start-session", "end-session", "start-session"):
        gm.submit(step)
        offered.append(seen(player, "parting"))
    assert offered == ["", "", "Session 1 is over. Take your story home", ""]
