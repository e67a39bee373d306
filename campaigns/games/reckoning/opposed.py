"""Rolls that wait for something to beat, and foes that roll."""

from typing import Any

from campaigns.actions.base import Action, action
from campaigns.basics import limits
from campaigns.basics.refusals import AlreadyDone, Refusal
from campaigns.display.presenters import hunter_name, presents
from campaigns.forms.fields import Fields, FormValues, Number, Pick, Switch, named, same
from campaigns.games.reckoning import outcomes, pools
from campaigns.games.reckoning.defence import impairment_of
from campaigns.games.reckoning.kinds import DIFFICULTY_GIVEN, Attack
from campaigns.games.reckoning.names import KEY
from campaigns.games.reckoning.rolling import DIFFICULTIES, added_danger, called_pool
from campaigns.games.reckoning.topics import LATE_DIFFICULTY, PoolPicks
from campaigns.journal import kinds, topics
from campaigns.journal.change import Change
from campaigns.models import Entry
from campaigns.rules.reckoning.sheet import MOST_POOL, FoeSheet, NamedPool
from campaigns.rules.reckoning.test import PoolTest
from campaigns.rules.reckoning.traits import COMMON_ROLLS
from campaigns.rules.tests import Throw
from campaigns.state.groups import standing_first
from campaigns.state.notices import Button, Notice
from campaigns.state.pieces import Foe, Hunter
from campaigns.state.prompts import Prompt
from campaigns.state.roll_record import Roll, Volley
from campaigns.state.table import Table
from campaigns.state.viewers import EVERYONE, GM_ONLY, Viewer
from campaigns.throws import real_dice
from campaigns.throws.aiming import least_busy_first
from campaigns.throws.asking import ask
from campaigns.throws.throwing import log_roll, mark_acted, revise, throw_for

PLAIN_POOL = 4
UNNAMED_POOL = "Pool"


@presents(LATE_DIFFICULTY)
def _difficulty(table: Table, prompt: Prompt, viewer: Viewer) -> Notice | None:
    if table.prompts(topics.CALL, entry=prompt.entry):
        # Another hunter has been called to oppose it, and that call is in the inbox.
        return None
    about, danger, terms = {"entry": prompt.entry}, added_danger(table), LATE_DIFFICULTY.terms(prompt)
    buttons = [
        Button(str(n), "set-difficulty", {**about, "difficulty": n}, name=f"Difficulty {n}") for n in DIFFICULTIES
    ]
    title = f"{hunter_name(table, prompt)}’s {terms['what']}: {terms['counted']}"
    detail = f"Give a difficulty{f' (Danger adds {danger})' if danger else ''}, or oppose it."
    return Notice(title, detail, [*buttons, Button("Oppose", "oppose", about, opens=True)], "dice", urgent=True)


class Waiting(Action):
    def prepare(self) -> None:
        self.roll: Roll[PoolTest] = self.standing_roll(kinds.HUNTER_ROLL)
        if self.roll.test.difficulty is not None:
            raise AlreadyDone("That roll has its difficulty. Correct it from its card.")
        if self.roll.held:
            raise Refusal("That roll is private. Reveal or apply it first.")
        self.intro = f"{self.roll.headline}: {self.roll.verdict.label}."


@action("set-difficulty", game=KEY)
class SetDifficulty(Waiting):
    title = "Set the difficulty"
    difficulty = Number("Difficulty", 1, limits.DIFFICULTY)

    def perform(self, change: Change) -> None:
        danger = added_danger(self.table)
        difficulty = self.cleaned_data["difficulty"] + danger
        test = self.roll.test.model_copy(update={"difficulty": difficulty, "danger": danger})
        text = f"Difficulty {difficulty} for {self.roll.who}’s {test.title}"
        revise(change, self.entry, DIFFICULTY_GIVEN, text, test=test)


class FoeRolls(Action):
    previews = True
    # Whether the dialog starts on the pool of its usual defence, or on another.
    defends = False

    def add_foe_fields(self, foe: Foe[FoeSheet]) -> None:
        if chips := [(str(place), (pool.name, f"{pool.dice} dice")) for place, pool in enumerate(foe.sheet.pools)]:
            fitting = (
                str(place)
                for place, pool in enumerate(foe.sheet.pools)
                if self.defends == (pool.name == foe.sheet.defence)
            )
            choices = [*chips, ("", ("Another", "Give the dice"))]
            self.fields["foe_pool"] = Pick("Its pool", choices, initial=next(fitting, "0"))
        if not (chips and self["foe_pool"].value()):
            self.fields["dice"] = Number("Size of its pool", 1, MOST_POOL, empty=PLAIN_POOL, initial=PLAIN_POOL)

    def add_real_dice(self, foe: Foe[FoeSheet]) -> None:
        self.fields["real"] = real_dice.how_field(self.game.rolling)
        if how := self["real"].value():
            self.fields.update(real_dice.die_fields(self.game.rolling, self._test(foe).dice, how))

    def _pool(self, foe: Foe[FoeSheet]) -> NamedPool:
        if "dice" not in self.fields:
            return foe.sheet.pools[int(self.so_far("foe_pool"))]
        return NamedPool(name=UNNAMED_POOL, dice=self.so_far("dice"))

    def _test(self, foe: Foe[FoeSheet], **to_beat: Any) -> PoolTest:
        pool = self._pool(foe)
        trait = (pool.name if foe.revealed else UNNAMED_POOL, pool.dice)
        return PoolTest(traits=(trait,), impairment=impairment_of(self.table, foe), **to_beat)

    def _entered_throw(self, foe: Foe[FoeSheet]) -> Throw:
        return real_dice.entered_throw(self.cleaned_data, self._test(foe).dice)

    def foe_roll(self, foe: Foe[FoeSheet], **to_beat: Any) -> Roll[PoolTest]:
        test, entered = self._test(foe, **to_beat), self.cleaned_data["real"]
        throw = self._entered_throw(foe) if entered else throw_for(test)
        return Roll(who=foe.public_name, foe=foe.key, test=test, throw=throw, entered=entered)

    def log_foe_roll(self, change: Change, foe: Foe[FoeSheet], roll: Roll[PoolTest], **where: Any) -> Entry:
        """The card of a hidden foe names it, and its pool, to the GM alone."""
        entry = log_roll(change, kinds.FOE_ROLL, roll, **where)
        if not foe.revealed:
            change.say(f"{foe.name}: {self._pool(foe).name}", to_gm=True)
        return entry


def _defence_fields(initial: str) -> Fields:
    return {"pool": Pick("They roll", same(COMMON_ROLLS), initial=initial), **pools.trait_fields(none="As above")}


def _opposing(values: FormValues, roll: Roll[PoolTest], defending: bool) -> PoolPicks:
    against = PoolPicks(difficulty=outcomes.successes_of(roll), opposed="defending" if defending else "attacking")
    return called_pool(values) | against


@action("oppose", game=KEY)
class Oppose(Waiting, FoeRolls):
    title = "An opposing roll"
    submit = "Oppose"

    def prepare(self) -> None:
        super().prepare()
        # A call would tell the whole table what a hidden roll has scored.
        others = [one for one in self.table.hunters_tonight if one.key != self.entry.hunter and not self.entry.audience]
        if not (opponents := [*standing_first(self.table.foes), *named(others)]):
            raise Refusal("Nobody is here to oppose it. Add a foe, or give a difficulty.")
        self.defends = bool(self.roll.test.foe)
        likely = self.roll.test.foe if self.roll.test.foe in dict(opponents) else opponents[0][0]
        self.fields["opponent"] = Pick("Who opposes", opponents, initial=likely)
        self.opponent = self.table.creature(dict(self.data.items()).get("opponent", likely))
        if isinstance(self.opponent, Foe):
            self.add_foe_fields(self.opponent)
        else:
            self.fields.update(_defence_fields("Dodging"))
        self.fields["attacks"] = Switch("The opponent is the attacker", "A tie goes to the attacker")
        if isinstance(self.opponent, Foe):
            self.add_real_dice(self.opponent)

    def perform(self, change: Change) -> None:
        opponent, defending = self.opponent, not self.cleaned_data["attacks"]
        if isinstance(opponent, Foe):
            roll = self.foe_roll(opponent, difficulty=outcomes.successes_of(self.roll), defending=defending)
            roll = roll.model_copy(update={"against": self.entry.key})
            where = {"audience": self.entry.audience, "follows": self.entry, "revises": True}
            outcomes.follow(change, self.log_foe_roll(change, opponent, roll, **where))
        elif opponent:
            if self.table.prompts(topics.CALL, entry=self.entry.key):
                raise Refusal("Someone has been called to oppose that roll. Cancel that call first.")
            change.log(kinds.CALL, f"{opponent.name} opposes {self.roll.who}", hunter=opponent.key, follows=self.entry)
            picks = _opposing(self.cleaned_data, self.roll, defending)
            ask(change, [opponent.key], picks, f"Oppose {self.roll.who}’s {self.roll.test.title}", self.entry.key)


class FoeAttacks(FoeRolls):
    submit = "Attack"
    needs_key = True

    def add_attack_fields(self, foe: Foe[FoeSheet]) -> None:
        self.add_foe_fields(foe)
        if weapons := [weapon.name for weapon in foe.sheet.weapons]:
            self.fields["weapon"] = Pick("With", [*same(dict.fromkeys(weapons)), ("", "No weapon")])
        self.fields.update(_defence_fields("Dodging"))
        self.add_real_dice(foe)

    def attack(self, change: Change, foe: Foe[FoeSheet], target: Hunter, volley: Volley | None = None) -> None:
        roll = self.foe_roll(foe, name="Attack").model_copy(update={"at": target.name, "volley": volley})
        weapon = next((one for one in foe.sheet.weapons if one.name == self.cleaned_data.get("weapon")), None)
        attack = Attack(target=target.key, weapon="")
        if weapon:
            attack |= {"weapon": weapon.name, "rating": weapon.rating, "kind": weapon.kind}
        entry = self.log_foe_roll(change, foe, roll, attack=attack)
        mark_acted(change, foe.key)
        picks = _opposing(self.cleaned_data, roll, True)
        ask(change, [target.key], picks, f"{roll.who} attacks. Defend!", entry.key, volley=volley)


@action("foe-attack", game=KEY)
class FoeAttack(FoeAttacks):
    def prepare(self) -> None:
        self.foe: Foe[FoeSheet] = self.subject(Foe)
        self.title = f"{self.foe.name} attacks"
        self.watched.append(self.foe.is_down)
        likely = least_busy_first(self.table)[0]
        self.fields["target"] = Pick("Whom", named(self.table.hunters_tonight), initial=likely.key)
        self.add_attack_fields(self.foe)

    def perform(self, change: Change) -> None:
        self.attack(change, self.foe, self.table.get(Hunter, self.cleaned_data["target"]))


@action("foe-roll", game=KEY)
class FoeRoll(FoeRolls):
    submit = "Throw the dice"
    needs_key = True

    def prepare(self) -> None:
        self.foe: Foe[FoeSheet] = self.subject(Foe)
        self.title = f"{self.foe.name} rolls"
        self.add_foe_fields(self.foe)
        self.fields["difficulty"] = Number("Difficulty", 1, limits.DIFFICULTY, required=False)
        self.fields["private"] = Switch("Private", "Only you see it", initial=not self.foe.revealed)
        self.add_real_dice(self.foe)

    def perform(self, change: Change) -> None:
        roll = self.foe_roll(self.foe, difficulty=self.cleaned_data["difficulty"])
        self.log_foe_roll(change, self.foe, roll, audience=GM_ONLY if self.cleaned_data["private"] else EVERYONE)
        if not self.cleaned_data["private"]:
            mark_acted(change, self.foe.key)
