"""Promise 4: a night that is corrected afterwards ends as the same night played right from the start."""

import io
import os
import random
from typing import NamedTuple

import pytest

from campaigns.core.state.prompts import Prompt
from campaigns.transfer.importing import why_not_readable
from tests.promises.checks import agrees_with_the_log
from tests.promises.moves import GAMES
from tests.support.cast import Cast
from tests.support.play import roll_in
from tests.transfer.files import exported

NIGHTS = int(os.environ.get("PROMISE_NIGHTS", 4))
MODIFIERS = range(-2, 4)
FACES = {"darkreach": (2, 3, 4, 4, 7, 9, 10), "reckoning": (2, 3, 4, 7, 9)}


class Throw(NamedTuple):
    """As it should have been. `slips` are the wrong modifiers that it has before the right one."""

    who: int
    faces: list
    special: list
    modifier: int
    slips: list
    is_undone: bool
    is_rerolled: bool


def plan_a_night(game, chance):
    """A hunter taps their Drive once, since whether they may do so again depends on the very roll that is corrected."""
    has_drive = game == "reckoning"
    night = [(chance.randrange(4), chance.choice((-24, -3, 11, 21, "reset"))) for _ in range(5)]
    for who in range(4 if has_drive else 9):
        right, *slips = chance.sample(MODIFIERS, chance.randint(1, 3))
        faces, special = chance.choices(FACES[game], k=12), [chance.choice((1, 1, 7)), 2] * has_drive
        is_undone, is_rerolled = chance.random() < 0.15, has_drive and chance.random() < 0.3
        night.append(Throw(who % 4, faces, special, right, slips, is_undone, is_rerolled))
    chance.shuffle(night)
    return night


def step_in(cast, who, amount):
    """What the GM does between rolls. It is logged whatever the table shows, so both nights hold the same steps."""
    gm, hunter = cast.gm, cast.players[who].label
    if cast.table.game.key == "reckoning":
        gm.do("despair", hunter=hunter, despair=1)
        gm.do("claim-redemption", {"earner": hunter}, fallen=hunter)
    else:
        gm.do("move-tracker", tracker="intrusion", amount=24 if amount == "reset" else amount)
        if amount == "reset":
            gm.do("intrude", {"typed": "Fog"})


def roll(cast, throw, modifier, first_face):
    player, picks = cast.players[throw.who], {"skill": "Body", "tier": 1}
    cast.dice[:] = faces = [first_face, *throw.faces[1:]]
    if throw.special:
        sheet, picks = player.hunter.sheet, {"pool": "Dodging", "drive": "on", "difficulty": 2}
        cast.dice[:] = faces[: max(1, sheet.ratings["Dexterity"] + sheet.ratings["Athletics"] + modifier)]
        cast.dice += throw.special
    return cast.gm.do("roll-for", picks | {"modifier": modifier}, hunter=player.label)


def play_it_right(cast, night):
    for step in night:
        if not isinstance(step, Throw):
            step_in(cast, *step)
        elif not step.is_undone:
            roll(cast, step, step.modifier, step.faces[0])
            if step.is_rerolled:
                cast.players[step.who].do("mark", track="willpower", kind="superficial", amount=1)


def play_and_mend_it(cast, night, chance):
    """Each mend comes at some later moment of the night, or after it."""
    mends = []
    for step in night:
        if not isinstance(step, Throw):
            step_in(cast, *step)
            continue
        first, *later = [*step.slips, step.modifier]
        entry = roll(cast, step, first, 2 if step.is_rerolled else step.faces[0])
        if step.is_rerolled:
            cast.dice[:] = step.faces[:1]
            cast.players[step.who].do("reroll", {"dice": [0]}, entry=entry.key)
        mends += [(entry, step, modifier) for modifier in later]
        if step.is_undone:
            mends.append((entry, step, None))
        while mends and chance.random() < 0.3:
            mend(cast, *mends.pop(0))
    for entry, step, modifier in mends:
        mend(cast, entry, step, modifier)


def mend(cast, entry, throw, modifier):
    if modifier is None:
        return cast.gm.do("undo", entry=entry.key)
    cast.dice[:] = throw.faces[len(roll_in(cast, entry).all_dice.faces) :]
    return cast.gm.submit("correct", {"modifier": modifier}, entry=entry.key)


def how_it_ends(cast):
    table = cast.table
    names = {hunter.key: hunter.name for hunter in table.hunters}
    rolls = [roll_in(cast, entry) for entry in cast.entries.filter(kind="roll", void=False)]
    return (
        [(one.throw, one.verdict.outcome) for one in rolls],
        [cast.tracker(key) for key in table.game.trackers],
        [hunter.sheet for hunter in table.hunters],
        sorted((prompt.topic, names[prompt.hunter]) for prompt in table.all(Prompt)),
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(NIGHTS))
def test_a_corrected_night_ends_as_if_it_had_been_right_from_the_start(cast, unwatched, game, dice, seed):
    chance = random.Random(seed)
    night, plain = plan_a_night(game, chance), Cast(game, dice)
    play_it_right(plain, night)
    play_and_mend_it(cast, night, chance)
    assert how_it_ends(cast) == how_it_ends(plain)
    agrees_with_the_log(cast)
    assert why_not_readable(io.BytesIO(exported(cast.campaign_id))) == ""
