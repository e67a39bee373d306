"""Harm, statuses and Defy Danger."""

import pytest

from campaigns.core.state.pieces import Foe
from tests.support.play import (
    called,
    lines,
    listen,
    notices,
    offers,
    refusal,
    roll_in,
    seen,
    send,
    tap,
    throw,
    undoable,
    unnoticed_by,
)


def defy(gm, player, faces):
    stakes = {"why": "The roof falls", "harm": 3, "status": "Prone"}
    gm.do("defy-danger", {"who": player.label, "skill": "Body", **stakes})
    assert notices(player) == ["Defy Danger: The roof falls"]
    return tap(player, "Roll 2", faces)


def test_neither_harm_nor_a_status_costs_dice(cast, gm, player):
    with undoable(cast):
        gm.do("harm", hunter=player.label, amount=40)
        player.do("status", status="Frightened")
    assert roll_in(cast, throw(player, [9, 9], skill="Body")).test.pool == 2


def test_healing_stops_at_0_however_it_is_typed(gm, player):
    gm.do("harm", hunter=player.label, amount=40)
    assert lines(player.do("harm", {"amount": "−５０"})) == ["Maren Thistle: harm −40 → 0"]


def test_a_status_is_the_same_however_it_is_typed(player):
    player.do("status", {"status": " prone "})
    player.do("status", {"status": "On fire"})
    assert refusal(player, "status", status="ON FIRE") == (200, "That is so already.")
    assert player.hunter.sheet.statuses == ("Prone", "On fire")
    player.do("status", status="Prone", remove=1)
    assert player.hunter.sheet.statuses == ("On fire",)


@pytest.fixture
def blow(cast, gm, player):
    """A hit on the eels, who have 70 harm already."""
    eels = called(cast, Foe, "Mire eels").key
    gm.do("harm", foe=eels, amount=70)
    return throw(player, [9], skill="Martial", foe=eels)


def test_harm_from_a_card_hides_the_foes_total(gm, player, blow):
    listen(gm, player)
    gm.submit("deal-harm", {"amount": 4}, entry=blow.key)
    assert "deals 4 harm to Mire eels" in player.frames[-1]
    assert "→ 74" in gm.frames[-1]
    assert "→ 74" not in player.frames[-1]


def test_harm_from_a_card_goes_with_its_roll(cast, gm, blow):
    gm.submit("deal-harm", {"amount": 4}, entry=blow.key)
    gm.do("undo", entry=blow.key)
    assert called(cast, Foe, "Mire eels").sheet.harm == 70


def test_harm_to_a_hidden_foe_is_the_gms_secret(cast, gm, player, screen):
    entry = throw(player, [9], skill="Martial")
    with unnoticed_by(player, screen):
        gm.do("deal-harm", {"target": called(cast, Foe, "The Sexton").key, "amount": 2}, entry=entry.key)


@pytest.mark.parametrize(
    ("faces", "clock", "button", "harm", "statuses"),
    [([5, 1], 2, "Apply 3 harm and Prone", 3, ("Prone",)), ([6, 1], 1, "Apply 2 harm", 2, ())],
)
def test_defy_danger_costs_what_its_outcome_says(cast, gm, player, faces, clock, button, harm, statuses):
    with undoable(cast):
        defy(gm, player, faces)
        address = offers(gm)[button]
        tap(gm, button)
    assert send(gm, address).text == "That has been applied."
    assert (cast.tracker("intrusion"), player.hunter.sheet.harm, player.hunter.sheet.statuses) == (
        clock,
        harm,
        statuses,
    )
    assert notices(gm) == []


def test_the_gm_may_edit_what_the_danger_does(gm, player):
    entry = defy(gm, player, [6, 1])
    gm.submit("apply-stakes", {"harm": 1, "status": "Dazed"}, entry=entry.key)
    assert (player.hunter.sheet.harm, player.hunter.sheet.statuses) == (1, ("Dazed",))


def test_a_critical_defiance_brings_only_an_opportunity(gm, player):
    defy(gm, player, [10, 10])
    assert notices(gm) == ["Maren Thistle picks an Opportunity"]


def test_a_corrected_defiance_gives_back_its_harm(cast, gm, player):
    entry = defy(gm, player, [1, 1])
    tap(gm, "Apply 3 harm")
    cast.dice.append(9)
    gm.submit("correct", {"knack": "Stealth"}, entry=entry.key)
    assert (player.hunter.sheet.harm, player.hunter.sheet.statuses, cast.tracker("intrusion")) == (0, (), 0)


def test_a_hidden_attacker_calls_at_its_tier_without_its_name(cast, gm, player):
    listen(player)
    gm.submit("defy-danger", attacker=called(cast, Foe, "The Sexton").key)
    assert "Defy Danger: Something unseen attacks Body, Tier 3, risking 1 harm" in seen(player, "needs")
    assert notices(gm) == ["Waiting for Maren Thistle"]
    tap(player, "Roll the lower of 2")
    assert "Sexton" not in "".join(player.frames)


def test_a_session_heals_only_the_harm_that_the_gm_names(cast, gm, player, other_player):
    for one in (player, other_player):
        gm.do("harm", hunter=one.label, amount=3)
    with undoable(cast):
        gm.submit("start-session", {f"heal_{player.label}": 2})
    assert (player.hunter.sheet.harm, other_player.hunter.sheet.harm) == (1, 3)
