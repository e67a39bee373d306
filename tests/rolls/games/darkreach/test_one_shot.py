"""The Winter Hive: it loads whole, keeps its secrets, and has the clues and the odds that its brief states."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from campaigns.casebook.prep_check import check_prep
from campaigns.core.game_api.game import GAMES
from campaigns.core.index.reader import Reader
from campaigns.core.index.scene_order import in_order
from campaigns.core.state.cache import table_of
from campaigns.core.state.viewers import GM
from campaigns.rules.darkreach.odds import odds
from campaigns.rules.darkreach.sheet import SKILL_OF_KNACK, is_starting_array
from campaigns.rules.darkreach.skill_test import Stakes, pool_size
from campaigns.setup.founding import found_campaign
from campaigns.transfer.notes.files import from_paths
from campaigns.transfer.notes.one_shots import found_one_shot
from campaigns.transfer.notes.plan import Choices, Plan
from rolls.games.darkreach.written import read_call

GAME = GAMES["darkreach"]
FOLDER = GAME.one_shot.folder
NOTES = {path.stem: path.read_text(encoding="utf-8") for path in FOLDER.rglob("*.md")}
BRIEF = NOTES["The brief"]
FALLS_AT, OUT_AT, ROUNDS, AT_STAKE = 8, 4, 4, Stakes(harm=2)


@pytest.fixture(autouse=True)
def _pictures(db, settings, tmp_path):
    settings.PICTURES_DIR = tmp_path


@pytest.fixture
def campaign():
    campaign = found_one_shot(GAME, GAME.one_shot).campaign
    campaign.refresh_from_db()
    return campaign


@pytest.fixture
def plan():
    return Plan(table_of(found_campaign("Empty", GAME).campaign), from_paths([FOLDER]), Choices())


def test_every_file_comes_in_without_a_remark(plan):
    assert plan.left_out == {}
    assert len(plan.lines) == len(NOTES)
    assert [remark for line in plan.lines for remark in line.remarks] == []
    assert [piece.properties for piece in plan.new.values() if getattr(piece, "properties", "")] == []


def test_every_event_has_both_of_its_texts(plan):
    events = [one for one in plan.new.values() if one.kind == "event"]
    assert len(events) == 5
    assert all(one.is_for_the_table and one.notes for one in events)


def test_everything_on_the_stage_has_a_picture(plan):
    drawn = [piece for piece in plan.new.values() if piece.kind in ("scene", "foe")]
    assert all(piece.picture for piece in [*drawn, *plan.hunters])


def test_the_folder_is_under_900_kb():
    assert sum(path.stat().st_size for path in FOLDER.rglob("*.*")) < 900_000


def test_the_prep_check_finds_nothing(campaign):
    check = check_prep(Reader(table_of(campaign), GM))
    assert [(one.row.title, one.words) for findings in check for one in findings.shown] == []


def test_players_know_only_the_first_scene(gm, campaign):
    gm = Reader(table_of(campaign), GM)
    assert len(in_order(gm)) == 7
    known = gm.listings().exclude(is_public=False, known_to="").exclude(section="hunter")
    assert [one.title for one in known] == ["The Snow Road"]


def test_the_four_hunters_are_ready_to_play(campaign):
    sheets = [hunter.sheet for hunter in table_of(campaign).hunters]
    assert len(sheets) == 4
    assert all(is_starting_array(one.skills.values()) and one.tier == 1 and one.notes for one in sheets)


def test_every_conclusion_has_three_clues(campaign):
    clues = Reader(table_of(campaign), GM).listings().filter(section="clue").values_list("title", flat=True)
    section = BRIEF.partition("## What they need to learn")[2].partition("##")[0]
    rows = [re.findall(r"\[\[(.+?)]]", row) for row in section.strip().splitlines()[2:]]
    assert [len(row) for row in rows] == [3] * 6
    assert sorted(title for row in rows for title in row) == sorted(clues)


def test_every_written_roll_is_a_call_button():
    rolls = [roll for text in NOTES.values() for roll in re.findall(r"`(.+?)`", text)]
    assert rolls
    assert [roll for roll in rolls if not read_call(roll)] == []


def pool(sheet, skill, tier, knacks=SKILL_OF_KNACK):
    return pool_size(sheet.skills[skill], any(one in knacks for one in sheet.knacks_of(skill)), 0, sheet.tier, tier)


def harm_dealt_by(sheet, tier):
    """The chance of each total. In every round they strike, and then defy her, until they are out."""
    miss = odds(max(pool(sheet, skill, tier) for skill in ("Martial", "Shape")), tier)["failure"]
    defying = odds(pool(sheet, "Body", tier, ("Endurance", "Tumble")), tier)
    states = Counter({(0, 0): Fraction(1)})
    for _ in range(ROUNDS):
        before, states = states, Counter()
        for (dealt, taken), chance in before.items():
            if taken >= OUT_AT:
                states[dealt, taken] += chance
                continue
            for (hit, striking), (result, share) in product(enumerate((miss, 1 - miss)), defying.items()):
                states[dealt + hit, taken + AT_STAKE.suffered(result).harm] += chance * striking * share
    return [(dealt, chance) for (dealt, _), chance in states.items()]


def chance_to_win(hunters, tier):
    totals = Counter({0: Fraction(1)})
    for hunter in hunters:
        before, totals = totals, Counter()
        for (total, chance), (dealt, share) in product(before.items(), harm_dealt_by(hunter.sheet, tier)):
            totals[total + dealt] += chance * share
    return sum(chance for total, chance in totals.items() if total >= FALLS_AT)


def test_the_quarry_is_as_hard_as_the_brief_says(campaign):
    chances = {tier: round(100 * chance_to_win(table_of(campaign).hunters, tier)) for tier in (4, 3, 2)}
    assert chances == {int(tier): int(stated) for tier, stated in re.findall(r"\| (\d) \| (\d+)% \|", BRIEF)}
    assert chances[4] < 15 < chances[3] < 85 < chances[2]
    assert "\ntier: 4\n" in NOTES["Oda Marrable"]
    assert f"**{FALLS_AT} harm**, a hunter is out at **{OUT_AT} harm**, and the hunters have **{ROUNDS} r" in BRIEF
