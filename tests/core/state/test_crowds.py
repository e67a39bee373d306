"""What the live pages choose from a crowded stage is what looking at all of it would give."""

import random

import pytest

from campaigns.core.game_api.game import GAMES
from campaigns.core.state.crowded_stage import in_view, spotlit
from campaigns.core.state.groups import foes_in_view, groups_in_view
from campaigns.core.state.pieces import Clue, Foe, Stage
from campaigns.core.state.redaction import is_seen
from campaigns.core.state.viewers import ANY_PLAYER, EVERYONE, GM, GM_ONLY, SCREEN, Viewer
from campaigns.transfer.trial_render import unstored_table

GAME = GAMES["reckoning"]


def crowded(rng):
    names = (
        [f"Ghoul {n}" for n in range(1, 66)] + [f"Wolf {n}" for n in range(1, 5)] + [f"Lone{n}x" for n in range(150)]
    )
    fallen, sheet = rng.choice([0, 0.5, 0.98]), GAME.foe_sheet_type()
    foes = [
        Foe(name=name, sheet=sheet, arrived=arrived, revealed=rng.random() < 0.8, is_beaten=rng.random() < fallen)
        for name, arrived in zip(names, rng.sample(range(1_000), len(names)), strict=True)
    ]
    holders = [(EVERYONE, ()), (GM_ONLY, ()), ("ann", ()), ("ann", ("bea",)), (GM_ONLY, ("bea",))]
    clues = [
        Clue(text="x", audience=audience, also_given_to=also, arrived=rng.randrange(9))
        for audience, also in rng.choices(holders, k=90)
    ]
    pinned = [one.key for one in (*rng.sample(foes, 2), *rng.sample(clues, 2))]
    stage = Stage(quarry=rng.choice(["", rng.choice(foes).key]), pinned=pinned)
    return unstored_table(GAME, "Crowded", {one.key: one for one in (stage, *foes, *clues)})


@pytest.mark.parametrize("seed", range(12))
def test_the_short_cut_changes_nothing(seed):
    table = crowded(random.Random(seed))
    assert foes_in_view(table, hidden_too=True) == groups_in_view(table.foes, table.stage)
    assert foes_in_view(table) == groups_in_view(table.known_foes, table.stage)
    standing = [foe for foe in table.known_foes if not foe.is_down]
    assert foes_in_view(table, down_too=False)[0] == groups_in_view(standing, table.stage)[0]
    for viewer in (GM, SCREEN, ANY_PLAYER, Viewer("player", "ann"), Viewer("player", "bea")):
        seen = [clue for clue in table.on_stage(Clue) if is_seen(clue, table, viewer)]
        assert in_view(table, viewer, Clue) == spotlit(seen, table.stage)
