"""Editing the sheets of both games."""

import pytest

from campaigns.core.state.pieces import Foe
from campaigns.core.util.keys import fingerprint
from tests.support.cast import parse
from tests.support.play import (
    ODD_NAMES,
    called,
    lines,
    listen,
    refusal,
    roll_in,
    seen,
    throw,
    undoable,
    unnoticed_by,
    words,
)

reckoning = pytest.mark.parametrize("game", ["reckoning"])


def test_after_creation_only_the_gm_changes_a_hunters_traits(cast, gm, player):
    traits = {"sheet.tier": 3, "sheet.skills.Body": 5, "sheet.knacks": ["Lore", "Might"], "sheet.bonus": 1}
    assert refusal(player, "edit-traits", traits)[0] == 403
    refusal(player, "edit-sheet", traits)
    with undoable(cast):
        gm.submit("edit-traits", traits, hunter=player.label)
    sheet = player.hunter.sheet
    assert (sheet.tier, sheet.skills["Body"], set(sheet.knacks), sheet.bonus) == (3, 5, {"Lore", "Might"}, 1)


def test_traits_out_of_range_are_refused(gm, player):
    assert refusal(gm, "edit-traits", {"sheet.tier": 6, "sheet.skills.Body": -1}, hunter=player.label)[0] == 422


def test_a_hunters_notes_are_hidden_from_the_rest_of_the_table(player, other_player, screen):
    with unnoticed_by(other_player, screen):
        player.submit("edit-sheet", {"sheet.notes": "I owe the reeve\r\nforty marks"})
    assert player.hunter.sheet.notes == "I owe the reeve\nforty marks"
    assert other_player.dialog("edit-sheet", hunter=player.label).status_code == 403
    assert other_player.get("print", hunter=player.label).status_code == 404
    assert "forty marks" in player.page("print")


def test_two_editors_of_different_fields_lose_nothing(gm, player):
    own, gms = player.form_values("edit-sheet"), gm.form_values("edit-sheet", hunter=player.label)
    player.do("edit-sheet", own | {"sheet.gear": "A net"})
    gm.do("edit-sheet", gms | {"sheet.patterns": "Ember"}, hunter=player.label)
    assert (player.hunter.sheet.gear, player.hunter.sheet.patterns) == ("A net", "Ember")


def test_the_later_editor_of_one_field_is_asked_before_replacing_it(gm, player):
    own = player.form_values("edit-sheet") | {"sheet.gear": "A net"}
    gm.submit("edit-sheet", {"sheet.gear": "Nothing"}, hunter=player.label)
    told = "Someone changed this meanwhile, to “Nothing”. Save again to replace it."
    assert refusal(player, "edit-sheet", own) == (422, told)
    again = parse(player.post("edit-sheet", own).text).xpath("//form[@method='post']")[0]
    player.do("edit-sheet", dict(again.form_values()))
    assert player.hunter.sheet.gear == "A net"


@pytest.mark.parametrize("game", ["darkreach", "reckoning"])
def test_odd_names_show_as_typed(gm, player, screen):
    listen(gm, player, screen)
    for name in ODD_NAMES:
        player.do("edit-sheet", {"name": f"  {name} "})
        player.roll()
        assert name in words(screen.frames[-1])
        assert name in seen(gm, "party")
    assert name in parse(player.page()).findtext(".//title")
    assert "<Sons>" not in "".join(screen.frames + gm.frames + player.frames)


def test_bad_text_gets_a_message_that_names_the_cause(player):
    assert refusal(player, "edit-sheet", {"name": " "}) == (422, "This field is required.")
    assert "at most 80 characters" in refusal(player, "edit-sheet", {"name": "x" * 81})[1]
    assert "Null characters" in refusal(player, "edit-sheet", {"sheet.gear": "a\0b"})[1]


@reckoning
def test_every_part_of_the_sheet_can_be_edited(cast, player):
    with undoable(cast):
        player.submit("edit-sheet", {"sheet.creed": "Martial", "sheet.drive": "Oath", "sheet.desire": "Sleep"})
        player.submit("edit-sheet", {"sheet.skills.Animal Ken": 2}, part="skills")
        player.submit("edit-sheet", {"sheet.touchstones": "Her aunt"}, part="story")
        entry = player.submit("edit-sheet", {"sheet.experience_earned": " 12 "}, part="experience")
    sheet = player.hunter.sheet
    assert (sheet.creed_field, sheet.redemption) == ("physical conflict", "actively uphold or fulfil the oath")
    assert (sheet.desire, sheet.skills["Animal Ken"], sheet.touchstones) == ("Sleep", 2, "Her aunt")
    assert lines(entry) == ["Experience earned: 0 → 12"]


@reckoning
@pytest.mark.parametrize(
    ("action", "path", "values", "detail"),
    [
        ("specialty", "specialties", {"skill": "Craft"}, "Craft"),
        ("edge", "edges", {"perks": "Range", "first": "Wits", "second": "Occult"}, "Range · Wits + Occult"),
        ("merit", "merits", {"dots": 2, "flaw": "on"}, "Flaw, 2 dots"),
        ("weapon", "weapons", {"rating": 3, "kind": "aggravated"}, "+3 Aggravated · Strength + Melee"),
    ],
)
def test_an_item_can_be_edited_until_it_is_removed(cast, player, action, path, values, detail):
    def items():
        return getattr(player.hunter.sheet, path)

    before = items()
    with undoable(cast):
        player.do(action, {"name": "First", **values})
        first = fingerprint(items()[-1])
        player.submit(action, {"name": ODD_NAMES[0]}, item=first)
    assert [(item.name, item.detail) for item in items()[len(before) :]] == [(ODD_NAMES[0], detail)]
    assert "has changed or removed" in refusal(player, action, item=first, remove=1)[1]
    refusal(player, action, {"name": ODD_NAMES[0], **values})
    player.do(action, item=fingerprint(items()[-1]), remove=1)
    assert items() == before


@reckoning
def test_an_edges_saved_pool_needs_both_traits(player):
    half = refusal(player, "edge", {"name": "Sense", "first": "Wits"})
    assert half == (422, "A saved pool needs two traits. Pick both, or neither.")


@reckoning
def test_an_edges_saved_pool_can_be_rolled(cast, player):
    entry = throw(player, [6, 6], pool=f"edge-{fingerprint(player.hunter.sheet.edges[0])}")
    assert (entry.text, roll_in(cast, entry).test.arithmetic) == (
        "Dana Okafor rolled Library",
        "Resolve 2 + Academics 0",
    )


@reckoning
def test_what_a_foe_fights_with_is_the_gms_secret(cast, gm, player, screen):
    orderly = called(cast, Foe, "Grey").key
    with unnoticed_by(player, screen), undoable(cast):
        gm.do("foe-pool", {"name": "Shove", "dice": 6}, foe=orderly)
        gm.do("weapon", {"name": "Mop", "rating": 1, "kind": "superficial"}, foe=orderly)


@reckoning
def test_a_foe_cannot_have_an_edge(cast, gm):
    orderly = called(cast, Foe, "Grey").key
    assert refusal(gm, "edge", {"name": "Sense"}, foe=orderly) == (409, "Grey orderly’s sheet has no place for that.")
