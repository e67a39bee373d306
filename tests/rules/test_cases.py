"""Every worked answer in cases.json, through the functions that the table itself plays by."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from campaigns.rules.darkreach import clock
from campaigns.rules.darkreach import skill_test as darkreach
from campaigns.rules.darkreach.odds import odds as darkreach_odds
from campaigns.rules.meters import moved
from campaigns.rules.reckoning import cell, damage
from campaigns.rules.reckoning import skill_test as reckoning
from campaigns.rules.reckoning.odds import odds as reckoning_odds

CASES = json.loads(Path(__file__).with_name("cases.json").read_bytes())


def track(superficial, aggravated, boxes=damage.MOST_BOXES):
    return damage.Track(sources={"base": boxes}, superficial=superficial, aggravated=aggravated)


def marks(track):
    return [track.superficial, track.aggravated]


def darkreach_pool(given):
    pool = darkreach.pool_size(**given)
    return {"pool": pool, "dice_thrown": darkreach.dice_thrown(pool)}


def darkreach_roll(given):
    outcome = darkreach.outcome(given["pool"], given["faces"], given["test_tier"])
    return {
        "die": darkreach.die_read(given["pool"], given["faces"]),
        "outcome": outcome,
        "clock": moved(given["clock"], clock.ticks(outcome, given["momentum"]), high=clock.CLOCK_TICKS),
    }


def overreach(given):
    return {"danger": moved(given["danger"], cell.overreach_cost(given["desperation_faces"]), high=cell.TRACKER_MOST)}


def mark(given):
    after = track(given["superficial"], given["aggravated"], given["boxes"]).marked(given["damage"], given["kind"])
    return {"superficial": after.superficial, "aggravated": after.aggravated, "impaired": after.impaired}


def heal(given):
    healing = damage.session_healing(given["stamina"], given["composure"], given["resolve"], given["ambition"])
    return {name: marks(track(*given[name]).healed(*amounts)) for name, amounts in healing.items()}


def medicine(given):
    health = track(*given["health"])
    passed = reckoning.result([6] * given["successes"], [], difficulty=health.aggravated).outcome == "win"
    return {"health": marks(health.converted(damage.treatable(health.aggravated, None)) if passed else health)}


ANSWERS = {
    "darkreach.pool": darkreach_pool,
    "darkreach.roll": darkreach_roll,
    "darkreach.odds": lambda given: darkreach_odds(**given),
    "reckoning.roll": lambda given: reckoning.result(**given)._asdict(),
    "reckoning.overreach": overreach,
    "reckoning.odds": lambda given: reckoning_odds(**given),
    "reckoning.attack": lambda given: {"damage": damage.attack_damage(**given)},
    "reckoning.mark": mark,
    "reckoning.heal": heal,
    "reckoning.medicine": medicine,
}


@pytest.mark.parametrize("case", CASES, ids=[f"{place}-{case['kind']}" for place, case in enumerate(CASES)])
def test_the_rules_give_the_worked_answer(case):
    expected = case["expect"]
    if case["kind"].endswith(".odds"):
        expected = {outcome: Fraction(chance) for outcome, chance in expected.items()}
    assert ANSWERS[case["kind"]](case["given"]) == expected
