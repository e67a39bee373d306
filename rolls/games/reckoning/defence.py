"""A foe's usual defence: setting it, and throwing it against a hunter's attack."""

from campaigns.core.actions.base import Action, action
from campaigns.core.actions.editing import sharing_numbers, sheet_entry
from campaigns.core.forms.fields import Number, Pick
from campaigns.core.journal.change import Change
from campaigns.core.state.pieces import Foe
from campaigns.core.state.roll_record import Roll
from campaigns.core.state.table import Table
from campaigns.core.util import limits
from campaigns.core.util.refusals import AlreadyDone, Refusal
from campaigns.rules.judging import count_dice
from campaigns.rules.reckoning.sheet import IMPAIRMENT_DICE, MOST_POOL, FoeSheet, NamedPool
from campaigns.rules.reckoning.skill_test import PoolTest, count_successes
from rolls.games.reckoning.names import KEY
from rolls.throwing import throw_for

DICE, FLAT = "dice", "flat"
NEW_POOL = "Defence"


def impairment_of(table: Table, foe: Foe[FoeSheet]) -> int:
    """A foe's pools have no Attribute, so a full Health track impairs them all."""
    return IMPAIRMENT_DICE if table.rules.impairment and foe.sheet.health.impaired else 0


def defended(table: Table, roll: Roll[PoolTest], foe: Foe[FoeSheet], danger: int) -> Roll[PoolTest]:
    """The defence becomes the attack's difficulty, so a reroll keeps it. With no defence, the attack waits."""
    defence, to_beat = None, {}
    if pool := foe.sheet.defence_pool:
        defence = throw_for(PoolTest(traits=((pool.name, pool.dice),), impairment=impairment_of(table, foe)))
        to_beat = {"difficulty": count_successes(defence.faces)}
    elif foe.sheet.flat_defence:
        to_beat = {"difficulty": foe.sheet.flat_defence + danger, "danger": danger}
    return roll.model_copy(update={"at": foe.name, "defence": defence, "test": roll.test.model_copy(update=to_beat)})


@action("foe-defence", game=KEY)
class SetDefence(Action):
    previews = True
    intro = "It answers each hunter’s attack at once. Players learn of it only then."

    def prepare(self) -> None:
        self.foe: Foe[FoeSheet] = self.named.piece(Foe)
        self.title, sheet = f"{self.foe.name}: usual defence", self.foe.sheet
        self.pools = {f"pool-{pool.name}": pool for pool in sheet.pools}
        chips = [
            *((key, (pool.name, count_dice(pool.dice))) for key, pool in self.pools.items()),
            (DICE, ("A new pool", "Give the dice")),
            (FLAT, ("A flat difficulty", "Nothing is thrown")),
            ("", ("None", "Each attack waits for you")),
        ]
        now = f"pool-{sheet.defence}" if sheet.defence_pool else FLAT if sheet.flat_defence else chips[0][0]
        self.fields["defence"] = Pick("It defends with", chips, initial=now)
        if self["defence"].value() == DICE:
            self.fields[DICE] = Number("Dice", 1, MOST_POOL, empty=4, initial=4)
        elif self["defence"].value() == FLAT:
            self.fields[FLAT] = Number("Difficulty", 1, limits.DIFFICULTY, empty=2, initial=sheet.flat_defence or 2)

    def perform(self, change: Change) -> None:
        values, foes = self.cleaned_data, sharing_numbers(self)
        pool = NamedPool(name=NEW_POOL, dice=values[DICE]) if DICE in values else self.pools.get(values["defence"])
        name, flat = pool.name if pool else "", values.get(FLAT, 0)
        if DICE in values and f"pool-{NEW_POOL}" in self.pools:
            raise Refusal(f"It has a pool called {NEW_POOL} already. Pick that, or change its dice.")
        if all((foe.sheet.defence_pool, foe.sheet.flat_defence) == (pool, flat) for foe in foes):
            raise AlreadyDone("Nothing was changed.")
        change.log(text=f"{self.foe.name}: usual defence changed", **sheet_entry(self.foe))
        for foe in foes:
            if pool and all(own.name != name for own in foe.sheet.pools):
                change.apply(foe, "sheet.pools", "include", pool)
            change.set(foe, "sheet.defence", name)
            change.set(foe, "sheet.flat_defence", flat)
