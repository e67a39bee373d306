"""The menus of a hunter, a foe and a page are short, and a foe remembers its last attack."""

import pytest

from campaigns.core.journal import topics
from campaigns.core.state.pieces import Clock, Foe
from tests.support.book import text_of, write, write_clue, write_scene
from tests.support.cast import parse
from tests.support.play import called, send, undoable

MOST_ITEMS = 9
both_games = pytest.mark.parametrize("game", ["darkreach", "reckoning"])
ATTACKS = {"darkreach": ("defy-danger", "attacker", "who"), "reckoning": ("foe-attack", "foe", "target")}


def items(gm, menu, **about):
    reply = gm.dialog(menu, **about)
    assert reply.status_code == 200
    return parse(reply.text).xpath("//div[@class='short-menu-items']//*[self::button or self::a]")


def levels(gm, menu, **about):
    """The items of a menu, and of every level under it."""
    found, waiting = {}, [about]
    while waiting:
        if (key := frozenset((query := waiting.pop()).items())) not in found:
            found[key] = items(gm, menu, **query)
            forms = (item.getparent() for item in found[key] if item.getparent().get("action") == f"do-{menu}")
            waiting += [dict(form.form_values()) for form in forms]
    return list(found.values())


def item(gm, words, menu, **about):
    return next((one for one in items(gm, menu, **about) if text_of(one).startswith(words)), None)


def pick(gm, words, menu, **about):
    reply = send(gm, item(gm, words, menu, **about).getparent().get("action"))
    assert reply.headers.get("HX-Trigger") == "acted", reply.text


def new_foe(gm, count=1, **fields):
    gm.do("edit-foe", {"name": "Crowe", "count": count, **fields})
    foe = gm.cast.table.foes[-count].key
    gm.do("reveal-foe", foe=foe, revealed=1, all=1)
    return foe


def attack(gm, foe, target, **fields):
    action, subject, whom = ATTACKS[gm.cast.table.game.key]
    entry = gm.submit(action, {whom: target.label, **fields}, **{subject: foe})
    call_off(gm)
    return entry


def call_off(gm):
    while calls := gm.cast.table.prompts(topics.CALL):
        gm.do("cancel-call", prompt=calls[0].key)


def calls(cast):
    return [(call.hunter, topics.CALL.terms(call)["picks"]) for call in cast.table.prompts(topics.CALL)]


@both_games
def test_no_level_of_a_hunters_menu_has_more_than_nine_items(cast, gm, player):
    if cast.table.game.key == "reckoning":
        gm.do("despair", hunter=player.label, despair=1)
    sizes = [len(level) for level in levels(gm, "hunter", hunter=player.label)]
    assert (len(sizes), max(sizes)) == (3, MOST_ITEMS)


@both_games
def test_no_level_of_a_foes_menu_has_more_than_nine_items(gm, player):
    foe = new_foe(gm, public_name="The Tollman")
    gm.do("round", number=1)
    attack(gm, foe, player)
    assert max(len(level) for level in levels(gm, "foe", foe=foe)) == MOST_ITEMS


@both_games
def test_a_groups_menu_leads_to_each_of_its_members(gm):
    every = levels(gm, "foe", foe=new_foe(gm, 3), all=1)
    assert ["Crowe 1", "Crowe 2", "Crowe 3"] in [[text_of(one) for one in level] for level in every]


def test_no_level_of_a_pages_menu_has_more_than_nine_items(cast, gm, player):
    person, foe = (write(gm, "Maud", player, sort=sort, public_name="A widow") for sort in ("person", "foe"))
    things = (person, foe, write_clue(gm, "Mud."), write_scene(gm, "Nave"), cast.table.all(Clock)[0].key)
    assert max(len(level) for thing in things for level in levels(gm, "more", thing=thing)) == MOST_ITEMS


@both_games
def test_each_likely_roll_is_called_with_one_tap(cast, gm, player):
    for one in items(gm, "hunter", hunter=player.label)[:3]:
        send(gm, one.getparent().get("action"))
    assert [hunter for hunter, _ in calls(cast)] == [player.label] * 3


@pytest.mark.parametrize("game", ["reckoning"])
def test_a_roll_that_the_hunter_has_made_is_likely(cast, gm, player):
    player.roll(pool="other", first="Wits", second="Occult")
    pick(gm, "Occult", "hunter", hunter=player.label)
    assert [(picks["first"], picks["second"]) for _, picks in calls(cast)] == [("Wits", "Occult")]


def test_a_hunter_who_is_away_is_offered_no_call(gm, player):
    gm.do("away", hunter=player.label, away=1)
    assert "do-call" not in gm.dialog("hunter", hunter=player.label).text


@both_games
def test_the_name_is_revealed_from_the_foes_menu(cast, gm):
    foe = new_foe(gm, public_name="The Tollman")
    pick(gm, "Reveal the name", "foe", foe=foe)
    assert cast.table.get(Foe, foe).name == "Crowe"


def test_a_clock_is_revealed_from_its_menu(cast, gm):
    gm.do("edit-clock", {"name": "Dawn", "segments": 4})
    pick(gm, "Reveal", "more", thing=called(cast, Clock, "Dawn").key)
    assert called(cast, Clock, "Dawn").public


@both_games
def test_a_foe_that_has_not_attacked_has_no_attack_to_repeat(gm):
    assert item(gm, "Same attack", "foe", foe=new_foe(gm)) is None


def test_the_same_danger_takes_one_tap(cast, gm, other_player):
    foe = new_foe(gm)
    attack(gm, foe, other_player, skill="Mind", harm=3, status="Prone", why="It tolls")
    pick(gm, f"Same attack on {other_player.hunter.name}", "foe", foe=foe)
    ((hunter, picks),) = calls(cast)
    assert (hunter, picks["skill"]) == (other_player.label, "Mind")
    assert picks["stakes"] == {"threat": "It tolls", "harm": 3, "status": "Prone"}


@pytest.mark.parametrize("game", ["reckoning"])
@pytest.mark.parametrize(("picked", "dice"), [({"foe_pool": "1"}, 7), ({"foe_pool": "~", "dice": 9}, 9)])
def test_the_same_attack_takes_one_tap(cast, gm, other_player, picked, dice):
    foe = new_foe(gm)
    for name, size in (("Bite", 3), ("Claws", 7)):
        gm.do("foe-pool", {"name": name, "dice": size}, foe=foe)
    gm.do("weapon", {"name": "Hook", "rating": 2, "kind": "aggravated"}, foe=foe)
    attack(gm, foe, other_player, weapon="~", pool="Punching", **picked)
    pick(gm, "Same attack", "foe", foe=foe)
    data = cast.entries.last().data
    assert (data["roll"]["test"]["traits"][0][1], data["attack"]["weapon"]) == (dice, "")
    assert [(hunter, picks["pool"]) for hunter, picks in calls(cast)] == [(other_player.label, "Punching")]


@both_games
def test_a_double_tap_on_the_same_attack_attacks_once(cast, gm, player):
    attack(gm, foe := new_foe(gm), player)
    address = item(gm, "Same attack", "foe", foe=foe).getparent().get("action")
    send(gm, address), send(gm, address)
    assert len(calls(cast)) == 1


@both_games
def test_the_same_attack_passes_over_a_hunter_who_is_still_defending(cast, gm, player):
    attack(gm, foe := new_foe(gm), player)
    pick(gm, "Same attack", "foe", foe=foe)
    pick(gm, "Same attack", "foe", foe=foe)
    assert len({hunter for hunter, _ in calls(cast)}) == 2


@both_games
def test_a_group_repeats_its_attack_with_one_tap(cast, gm):
    foe = new_foe(gm, 3)
    gm.submit({"darkreach": "group-danger", "reckoning": "group-attack"}[cast.table.game.key], group=foe)
    call_off(gm)
    with undoable(cast):
        pick(gm, "Same attack", "foe", foe=foe, all=1)
    assert len(calls(cast)) == 3


def test_the_usual_words_of_a_danger_follow_the_foes_name(gm, player):
    attack(gm, foe := new_foe(gm, public_name="The Tollman"), player)
    gm.do("reveal-name", page=foe)
    assert gm.form_values("defy-danger", attacker=foe)["why"] == ["Crowe attacks"]
