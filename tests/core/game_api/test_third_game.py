"""A third game is registered, rolled and shown live, with no change to shared code."""

import pytest

from campaigns.core.game_api.game import register_game
from tests.core.game_api import candle
from tests.promises.checks import Watchers
from tests.support.cast import parse


@pytest.fixture
def game(declaring):
    register_game(candle.Candle())
    return candle.Candle.key


def test_its_roll_is_shown_live_on_every_page(cast, player):
    assert "Nerve 2 + Help 0" in player.page()
    watchers = Watchers(cast)
    entry = player.roll([7, 2, 3], help=1)
    for person in cast.people:
        frame = parse("".join(person.frames))
        card = frame.get_element_by_id(f"entry-{entry.key}")
        assert (card.get("data-outcome"), card.xpath(".//@data-face")) == ("fail", ["7", "2", "3"])
        assert frame.xpath("//*[@role='meter'][@aria-label='Wax']/@aria-valuenow") == ["5"]
    watchers.check()


def test_a_night_of_it_is_played_with_the_shared_actions(cast, gm, player):
    gm.submit("start-session")
    gm.submit("edit-scene", {"title": "The cellar", "start": "on"})
    gm.do("copy-foe", foe=gm.do("edit-foe", {"name": "Draught"}) and cast.table.foes[0].key)
    gm.submit("call")
    cast.dice[:] = [1, 1]
    entry = player.submit("roll-for", {"private": "on"}, prompt=cast.table.prompts("call")[0].key)
    assert cast.tracker("wax") == 6
    gm.do("reveal-roll", entry=entry.key)
    assert cast.tracker("wax") == 5
    assert "The cellar" in gm.page("recap")
    gm.do("undo", entry=entry.key)
    assert (cast.tracker("wax"), len(cast.table.prompts("call"))) == (6, 2)


def test_the_home_page_makes_its_campaign(stranger):
    page = stranger.client.post("/", {"name": "Vigil", "game": "candle"}).url
    assert "Vigil" in stranger.client.get(page).text


def test_a_guest_makes_its_hunter(cast, stranger):
    stranger.client.get(f"/join/{cast.campaign.invite}/")
    made = stranger.client.post(f"/c/{cast.table.key}/new-hunter", {"name": "Ember", "nerve": 3}, follow=True)
    assert "Nerve 3 + Help 0" in made.text


def test_it_has_no_events_until_it_supplies_them(gm):
    assert gm.dialog("events").status_code == 404


def test_it_has_no_rules_page_until_it_supplies_one(gm):
    assert gm.client.get("/rules/candle/").status_code == 404
