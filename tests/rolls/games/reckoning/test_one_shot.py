"""Lost Property loads whole, gives nothing away, and has the fights that its brief promises."""

import re
from random import Random

import pytest

from campaigns.casebook.prep_check import check_prep
from campaigns.core.game_api.game import GAMES
from campaigns.core.index.reader import Reader
from campaigns.core.index.scene_order import in_order
from campaigns.core.state.cache import table_of
from campaigns.core.state.pieces import Clue, Foe, Scene
from campaigns.core.state.viewers import GM, Viewer
from campaigns.models import Campaign
from campaigns.rules.reckoning.creation import ATTRIBUTE_SPREAD, SKILL_SPREADS, shortfall
from campaigns.rules.reckoning.damage import attack_damage
from campaigns.rules.reckoning.odds import odds
from campaigns.rules.reckoning.sheet import IMPAIRMENT_DICE, impairing_track
from campaigns.rules.reckoning.skill_test import count_successes
from campaigns.setup.founding import found_campaign
from campaigns.transfer.notes.files import from_paths
from campaigns.transfer.notes.one_shots import found_one_shot
from campaigns.transfer.notes.plan import Choices
from campaigns.transfer.notes.storing import import_notes
from rolls.games.reckoning.written import read_call
from tests.support.stored_once import made_once

pytestmark = pytest.mark.django_db

GAME = GAMES["reckoning"]
FOLDER = GAME.one_shot.folder
BRIEF = (FOLDER / "Start here.md").read_text(encoding="utf-8")
FIGHTS = 1000
# The clock "First light" fills after so many.
ROUNDS = 6


@pytest.fixture
def table():
    key = made_once("Lost Property", lambda: found_one_shot(GAME, GAME.one_shot).campaign_id)
    return table_of(Campaign.objects.get(pk=key))


def keys_by_title(table, section):
    return dict(Reader(table, GM).listings().filter(section=section).values_list("title", "key"))


def foe_sheet(table, title):
    return table.get(Foe, keys_by_title(table, "foe")[title]).sheet


def test_the_whole_folder_comes_in_without_a_remark():
    plan = import_notes(found_campaign("Empty", GAME).campaign_id, from_paths([FOLDER]), Choices())
    assert plan.left_out == {}
    assert [remark for line in plan.lines for remark in line.remarks] == []
    assert len(plan.lines) == len(list(FOLDER.rglob("*.md")))
    assert len(set(plan.pictures.keys.values())) == len(list(FOLDER.rglob("*.webp")))


def test_the_prep_check_finds_nothing(table):
    assert [finding for findings in check_prep(Reader(table, GM)) for finding in findings.shown] == []


def test_players_know_only_the_first_scene(table):
    for hunter in table.hunters:
        known = Reader(table, Viewer("player", hunter.key)).listings().exclude(section="hunter")
        assert [one.title for one in known] == ["A table for five"]


def test_no_scene_or_hunter_lacks_a_picture(table):
    scenes = [table.get(Scene, row.key) for row in in_order(Reader(table, GM))]
    assert (len(scenes), len(table.hunters)) == (7, 4)
    assert all(one.picture for one in (*scenes, *table.hunters))


def test_the_folder_is_under_900_kb():
    assert sum(path.stat().st_size for path in FOLDER.rglob("*.*")) < 900_000


def test_the_hunters_keep_to_the_creation_guides(table):
    for hunter in table.hunters:
        assert not shortfall(hunter.sheet.attributes.values(), ATTRIBUTE_SPREAD)
        assert not shortfall(hunter.sheet.skills.values(), SKILL_SPREADS["balanced"])
        assert "Josie" in hunter.sheet.notes


def test_each_conclusion_has_three_clues(table):
    clues = keys_by_title(table, "clue")
    rows = re.findall(r"^\|.*\[\[.*", BRIEF.partition("| Conclusion |")[2], re.MULTILINE)
    assert [len(set(re.findall(r"\[\[(.+?)\]\]", row)) & set(clues)) for row in rows] == [3] * 5


def test_the_quarry_has_a_weakness(table):
    clues = keys_by_title(table, "clue")
    weakness = table.get(Clue, clues["Never signed out"])
    assert weakness.is_weakness
    assert table.stage.quarry in weakness.about


def test_every_written_roll_is_a_call():
    rolls = [roll for path in FOLDER.rglob("*.md") for roll in re.findall(r"`(.+?)`", path.read_text(encoding="utf-8"))]
    assert rolls
    assert [roll for roll in rolls if not read_call(roll)] == []


def chance_to_hit(pool, defence):
    """A tie goes to the attacker."""

    def at_least(dice, successes):
        return odds(dice, 0, successes)["win"]

    return sum((at_least(defence, n) - at_least(defence, n + 1)) * at_least(pool, n) for n in range(2 * defence + 1))


def cell_wins(random, sheets, quarry, defence, attacks):
    """Nobody taps their Drive or rerolls. The hunters go first, and he picks his targets by chance."""
    health, his, punch = [sheet.health for sheet in sheets], quarry.health, quarry.pools[0].dice

    def throw(dice):
        return count_successes([random.randint(1, 10) for _ in range(max(1, dice))])

    def throw_for(who, first, second):
        lost = IMPAIRMENT_DICE if health[who].impaired and impairing_track(first) == "health" else 0
        return throw(sheets[who].ratings[first] + sheets[who].ratings[second] - lost)

    def struck(track, margin, weapon):
        return track.marked(attack_damage(margin, weapon.rating, weapon.kind), weapon.kind) if margin >= 0 else track

    for _ in range(ROUNDS):
        standing = [who for who, track in enumerate(health) if not track.wholly_aggravated]
        for who in standing:
            weapon = sheets[who].weapons[0]
            his = struck(his, throw_for(who, *weapon.pool) - throw(defence), weapon)
        if his.wholly_aggravated:
            return True
        for who in random.sample(standing, min(attacks, len(standing))):
            margin = throw(punch) - throw_for(who, "Dexterity", "Athletics")
            health[who] = struck(health[who], margin, quarry.weapons[0])
    return False


def test_the_conductor_is_as_hard_as_the_brief_says(table):
    quarry = foe_sheet(table, "Davy Pell")
    sheets = [hunter.sheet for hunter in sorted(table.hunters, key=lambda hunter: hunter.name)]
    pools = {pool.name: pool.dice for pool in quarry.pools}
    assert quarry.defence == "Nobody"

    best = max(sum(sheet.ratings[name] for name in sheet.weapons[0].pool) for sheet in sheets)
    hit, hit_named = (round(100 * chance_to_hit(best, pools[name])) for name in ("Nobody", "Named"))
    random = Random(19)
    wins, wins_named = (
        sum(cell_wins(random, sheets, quarry, pools[name], attacks) for _ in range(FIGHTS)) / FIGHTS
        for name, attacks in (("Nobody", 2), ("Named", 1))
    )
    assert f"{best} dice hit him {hit}% of the time, and {hit_named}% once he is named" in BRIEF
    assert f"win about {round(10 * wins)} fights in 10, and nearly always once he is named" in BRIEF
    assert wins_named > 0.95


def test_every_hunter_has_an_even_chance_against_a_coat(table):
    coat = foe_sheet(table, "Empty coat")
    for hunter in table.hunters:
        dice = sum(hunter.sheet.ratings[name] for name in hunter.sheet.weapons[0].pool)
        assert odds(dice, 0, coat.flat_defence)["win"] >= 0.5
