"""A weapon has the kind and the pool of what it is. Where that is not known, someone is asked."""

import io
import json

import pytest

from campaigns.core.game_api.game import GAMES
from campaigns.core.journal import kinds
from campaigns.core.live.transaction import changing
from campaigns.core.state.cache import table_of
from campaigns.core.state.pieces import Foe, Hunter
from campaigns.core.util.keys import fingerprint
from campaigns.rules.reckoning.sheet import FoeSheet, Weapon
from campaigns.transfer.hunters import read_hunter, write_hunter
from campaigns.transfer.notes.one_shots import found_one_shot
from tests.support.cast import parse
from tests.support.fights import add_group, foe
from tests.support.play import notices, offers, refusal, seen, send, tap, undoable, unnoticed_by, words
from tests.transfer.files import Imported, confirm, exported, send_archive, send_hunter
from tests.transfer.notes.folders import bring, bring_ticked, titled

GUN, BLADE = "Aggravated · Composure + Firearms", "Aggravated · Strength + Melee"


@pytest.fixture
def game():
    return "reckoning"


def last_weapon(player):
    return player.hunter.sheet.weapons[-1].detail


def as_stored(name):
    """As an earlier release stored a weapon that nobody edited."""
    return Weapon.model_validate({"name": name, "rating": 4, "kind": "superficial"})


def arm(player, *names):
    with changing(player.cast.table, "gm") as change:
        change.amend(player.hunter, sheet=player.hunter.sheet.model_copy(update={"weapons": (*map(as_stored, names),)}))


def add_foe(cast, weapon, *, in_play):
    with changing(cast.table, "gm") as change:
        change.put(added := Foe(name="Thug", sheet=FoeSheet(weapons=(as_stored(weapon),)), in_play=in_play))
    return added.key


@pytest.mark.parametrize(
    ("name", "detail"),
    [
        ("Sawn-off shotgun", GUN),
        ("9mm", GUN),
        ("AR-15", GUN),
        ("Crossbow", GUN),
        ("Fire axe", BLADE),
        ("Wooden stake", BLADE),
        ("Claws", "Aggravated · Strength + Brawl"),
        ("Brass knuckles", "Superficial · Strength + Brawl"),
        ("Crowbar", "Superficial · Strength + Melee"),
    ],
)
def test_a_name_says_what_a_weapon_is(name, detail):
    assert Weapon(name=name).detail == f"+0 {detail}"


@pytest.mark.parametrize("name", ["Escopeta", "Stun gun", "Fire extinguisher", "Burgundy bottle", "Torch", "Nail bat"])
def test_a_name_that_is_unknown_or_misleading_leaves_it_in_doubt(name):
    assert Weapon(name=name).kind_is_in_doubt
    assert Weapon(name=name).pool_is_in_doubt


def test_a_stored_weapon_is_stored_again_unchanged():
    assert as_stored("Shotgun").model_dump() == {"name": "Shotgun", "rating": 4, "kind": "superficial"}


@pytest.mark.parametrize(
    ("typed", "detail"),
    [
        ({"name": "Shotgun"}, GUN),
        ({"name": "Escopeta", "sort": "gun"}, GUN),
        ({"name": "Shotgun", "kind": "superficial"}, "Superficial · Composure + Firearms"),
        ({"name": "Oar", "sort": "blunt", "first": "Wits", "second": "Melee"}, "Superficial · Wits + Melee"),
    ],
)
def test_the_form_stores_what_was_said_as_settled(gm, player, typed, detail):
    player.submit("weapon", typed)
    assert (last_weapon(player), notices(gm)) == (f"+1 {detail}", [])


def test_the_form_asks_what_an_unknown_weapon_is(player):
    status, said = refusal(player, "weapon", player.form_values("weapon") | {"name": "Escopeta"})
    assert status == 422
    assert said.startswith("Say what it is")


def test_the_form_shows_what_it_reads_from_the_name(player):
    preview = player.post("weapon", player.form_values("weapon") | {"name": "Shotgun"}, preview=1)
    assert f"+1 {GUN} Save" in words(preview.text)


def edit_last(player, changes):
    return player.submit("weapon", changes, item=fingerprint(player.hunter.sheet.weapons[-1]))


def test_a_renamed_weapon_follows_its_new_name(player):
    player.submit("weapon", {"name": "Bat"})
    edit_last(player, {"name": "Pistol"})
    assert last_weapon(player) == f"+1 {GUN}"


@pytest.mark.parametrize(
    "typed",
    [
        {"name": "Escopeta", "sort": "gun"},
        {"name": "Shotgun", "kind": "superficial"},
        {"name": "Navaja", "sort": "blade", "first": "Dexterity", "second": "Melee"},
        {"name": "Knife", "sort": "blunt"},
    ],
)
def test_a_new_rating_changes_nothing_else(player, typed):
    player.submit("weapon", typed)
    before = player.hunter.sheet.weapons[-1]
    edit_last(player, {"rating": 3})
    assert player.hunter.sheet.weapons[-1] == before.model_copy(update={"rating": 3})


def test_a_foe_attacks_with_the_pool_of_its_weapon(cast, gm):
    [thug] = add_group(gm, "Thug", 1)
    for name in ("Physical", "Firearms"):
        gm.do("foe-pool", {"name": name, "dice": 5}, foe=thug)
    gm.submit("weapon", {"name": "Shotgun"}, foe=thug)
    attack = gm.submit("foe-attack", foe=thug)
    assert (attack.data["roll"]["test"]["traits"], attack.data["attack"]["kind"]) == ([["Firearms", 5]], "aggravated")


@pytest.mark.parametrize(
    ("written", "damage", "is_asked"),
    [
        ("Shotgun +4", "+4 Aggravated", False),
        ("Shotgun (+4 damage)", "+4 Aggravated", False),
        ("Escopeta +4 agg", "+4 Aggravated", False),
        ("Wet sleeves +2 superficial", "+2 Superficial", False),
        ("Escopeta +4", "+4 Superficial", True),
        ("Shotgun +4 superficial", "+4 Superficial", True),
    ],
)
def test_a_foes_note_gives_the_kind_or_the_gm_is_asked(cast, gm, written, damage, is_asked):
    bring(cast, {"Foes/Thug.md": f"---\nweapons: [{written}]\n---"})
    gm.do("bring-on", thing=(thug := titled(cast, "Thug")).key)
    assert (thug.sheet.weapons[0].damage, bool(notices(gm))) == (damage, is_asked)


def test_a_weapon_whose_rating_cannot_be_read_is_reported(cast):
    plan = bring(cast, {"Foes/Thug.md": "---\nweapons: [Shotgun +4 at short range]\n---"})
    assert "is kept as a property alone" in plan.lines[0].remarks[0]


def test_a_hunters_note_reads_each_weapon_from_its_name(cast):
    sheet = "{creed: Martial, drive: Oath, weapons: [Shotgun +4, {name: Scalpel}]}"
    bring(cast, {"Wren.md": f"---\ntype: hunter\nsheet: {sheet}\n---"})
    assert [one.detail for one in cast.table.hunters[-1].sheet.weapons] == [f"+4 {GUN}", f"+0 {BLADE}"]


def test_the_preview_of_a_hunters_note_says_what_it_reads_from_a_name(cast):
    plan = bring(
        cast, {"Wren.md": "---\ntype: hunter\nsheet: {creed: Martial, drive: Oath, weapons: [Shotgun +4]}\n---"}
    )
    assert plan.lines[0].remarks == [f"From its name, “Shotgun” is +4 {GUN}."]


def test_an_answer_about_a_weapon_in_notes_lasts_through_the_next_import(cast):
    files = {"Foes/Thug.md": "---\nweapons: [Escopeta +4]\n---"}
    bring_ticked(cast, files), bring(cast, files)
    assert titled(cast, "Thug").sheet.weapons[0].damage == "+4 Aggravated"


def test_no_ready_made_weapon_is_in_doubt(cast):
    game = GAMES["reckoning"]
    campaign = found_one_shot(game, game.one_shot).campaign
    campaign.refresh_from_db()
    owners = [one for table in (cast.table, table_of(campaign)) for kind in (Hunter, Foe) for one in table.all(kind)]
    assert sum(len(one.sheet.weapons) for one in owners) == 10
    assert [weapon for one in owners for weapon in one.sheet.weapons_in_doubt] == []


def test_one_tap_mends_the_stored_weapons_of_every_owner(cast, gm, player):
    arm(player, "Shotgun", "Crowbar")
    thug = add_foe(cast, "Machete", in_play=False)
    assert notices(gm) == ["Shotgun deals half damage"]
    with undoable(cast):
        tap(gm, "Make them Aggravated")
    mended = [one.damage for one in (*player.hunter.sheet.weapons, *foe(cast, thug).sheet.weapons)]
    assert (mended, notices(gm)) == (["+4 Aggravated", "+4 Superficial", "+4 Aggravated"], [])


def test_mending_a_foes_weapon_tells_the_players_nothing(cast, gm, player, screen):
    add_foe(cast, "Machete", in_play=True)
    with unnoticed_by(player, screen):
        tap(gm, "Make them Aggravated")


@pytest.mark.parametrize("name", ["Shotgun", "Escopeta"])
def test_a_weapon_that_the_gm_leaves_is_not_asked_about_again(gm, player, name):
    arm(player, name)
    tap(gm, "Leave it")
    arrival = read_hunter(io.BytesIO(write_hunter(player.cast.table, player.hunter)))
    assert (player.hunter.sheet.weapons[0].kind, notices(gm), arrival.doubts) == ("superficial", [], [])


def test_the_gm_says_once_what_all_weapons_of_one_name_are(cast, gm, player):
    arm(player, "Escopeta")
    thug = add_foe(cast, "escopeta", in_play=False)
    assert notices(gm) == ["What sort of weapon is Escopeta?"]
    [field] = parse(gm.dialog("sort-weapons").text).xpath("//input[@value='gun']/@name")
    gm.submit("sort-weapons", {field: "gun"})
    assert (last_weapon(player), foe(cast, thug).sheet.weapons[0].kind) == (f"+4 {GUN}", "aggravated")


def test_the_button_mends_nothing_once_another_weapon_has_come(gm, player, other_player):
    arm(player, "Shotgun")
    address = offers(gm)["Make them Aggravated"]
    arm(other_player, "Knife")
    assert "have changed" in send(gm, address).text


def test_an_older_edit_is_still_undone_after_the_weapon_was_mended(cast, gm, player):
    with changing(cast.table, "gm") as change:
        added = change.log(kinds.SHEET, "A shotgun", hunter=player.label)
        change.apply(player.hunter, "sheet.weapons", "include", as_stored("Shotgun"))
    tap(gm, "Make them Aggravated")
    gm.do("undo", entry=added.key)
    assert [one.name for one in player.hunter.sheet.weapons] == ["Heavy torch"]


def preview_of_a_file(gm, player, weapon):
    document = json.loads(write_hunter(gm.cast.table, player.hunter))
    document["sheet"]["weapons"] = [weapon]
    return send_hunter(gm.client, gm.address, document)


def test_the_preview_of_a_hunters_file_shows_what_it_reads_from_a_name(gm, player):
    assert f"Shotgun (+4 {GUN})" in preview_of_a_file(gm, player, {"name": "Shotgun", "rating": 4}).text


def test_the_preview_of_a_hunters_file_asks_what_an_unknown_weapon_is(cast, gm, player):
    preview = preview_of_a_file(gm, player, {"name": "Escopeta", "rating": 4})
    [field] = parse(preview.text).xpath("//fieldset[contains(legend, 'Escopeta')]//input[@value='gun']/@name")
    confirm(gm.client, gm.address, preview, **{field: "gun"})
    assert (cast.table.hunters[-1].sheet.weapons[0].detail, notices(gm)) == (f"+4 {GUN}", [])


def test_the_gm_is_asked_about_a_weapon_that_comes_in_an_older_hunter_file(gm, player):
    confirm(gm.client, gm.address, preview_of_a_file(gm, player, as_stored("Shotgun").model_dump()))
    assert notices(gm) == ["Shotgun deals half damage"]


def test_the_gm_is_asked_about_a_weapon_that_comes_in_an_older_export(cast, player):
    arm(player, "Shotgun")
    assert "Shotgun deals half damage" in Imported(send_archive(exported(cast.campaign_id))).gm.page()


def test_a_hit_says_when_nobody_has_confirmed_that_it_is_halved(cast, gm, player):
    arm(player, "Escopeta")
    cast.dice[:] = [9, 9, 2, 2, 2, 2]
    player.submit("roll", {"foe": cast.table.known_foes[0].key})
    assert "halved. Nobody has said that Escopeta is Superficial" in seen(gm, "inbox")
