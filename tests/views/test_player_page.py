"""The player's page: the strip of hunters, and what has the dock."""

import pytest

from campaigns.core.util.naming import short_names
from tests.support.cast import parse
from tests.support.play import listen, notices, regions, seen, words

reckoning = pytest.mark.parametrize("game", ["reckoning"])


def state_of(hunter, viewer):
    return parse(regions(viewer)["party"]).xpath(f"string(//*[@id='hunter-{hunter.label}']//small)")


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Bex Tolliver", "Col Brannigan"], ["Bex", "Col"]),
        (["Brother Bartholomew of Ely", "Brother Benedict of Ely"], ["Bartholomew", "Benedict"]),
        (["Dr. J. Okafor", "The Magpie"], ["Okafor", "Magpie"]),
        (["Ann", "Ann Lee"], ["Ann", "Lee"]),
        (["Thug 1", "Thug 2"], ["Thug 1", "Thug 2"]),
    ],
)
def test_short_names_tell_hunters_apart(names, short):
    assert short_names(names) == short


def test_each_face_leads_to_its_hunters_page(cast, player):
    links = parse(regions(player)["party"]).xpath("//li//a/@href")
    assert links == [f"casebook?page={one.label}" for one in cast.players]


def test_a_called_hunter_is_to_roll(gm, player, other_player):
    gm.do("call", {"who": player.label})
    assert (state_of(player, other_player), state_of(other_player, player)) == ("to roll", "")


def test_a_hunter_who_has_left_is_away(player, other_player):
    player.do("away", away=1)
    assert state_of(player, other_player) == "away"


def test_any_harm_is_hurt(player, other_player):
    player.do("harm", amount=1)
    assert state_of(player, other_player) == "hurt"


@reckoning
@pytest.mark.parametrize(
    ("kind", "amount", "state"), [("superficial", 1, ""), ("superficial", 4, "hurt"), ("aggravated", 1, "hurt")]
)
def test_hurt_is_half_a_track_or_any_aggravated_damage(player, other_player, kind, amount, state):
    other_player.do("mark", track="willpower", kind=kind, amount=amount)
    assert state_of(other_player, player) == state


def test_a_choice_has_the_dock_before_an_older_call(gm, player):
    gm.do("call", {"who": player.label, "skill": "Mind", "why": "The riddle"})
    player.roll([10, 10], skill="Body")
    assert notices(player) == ["A critical! Pick an Opportunity.", "The riddle"]


@reckoning
def test_a_call_gives_the_odds_of_each_way_and_one_button_glows(gm, player):
    gm.do("call", {"who": player.label, "pool": "Punching", "difficulty": 3})
    assert "Roll 3 dice 14% to win With Drive: 5 dice 45% to win, 6% Overreach, 13% Despair" in seen(player, "needs")
    assert len(parse(regions(player)["needs"]).find_class("btn--roll")) == 1


@reckoning
def test_the_odds_leave_out_what_cannot_happen(player):
    key = parse(player.page()).find_class("odds-key")[0]
    assert [one.get("data-outcome") for one in key] == ["fail", "win"]


def test_the_menu_behind_the_name_opens_without_a_script(player):
    page = parse(player.page(tab="menu"))
    assert page.xpath("string(//h1/a/@href)") == "?tab=menu"
    assert page.body.get("data-tab") == "menu"
    assert "Lines and veils" in words(player.page(tab="menu"))


@pytest.mark.parametrize(("game", "redrawn"), [("darkreach", []), ("reckoning", ["latest"])])
def test_a_plain_win_redraws_nothing_but_the_offer_to_reroll(player, redrawn):
    listen(player)
    player.roll([9] * 6)
    assert parse(player.frames[-1]).xpath("*/@id") == redrawn
