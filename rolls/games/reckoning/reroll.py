"""Willpower rerolls."""

from typing import Any

from django.core.exceptions import ValidationError

from campaigns.core.actions.base import Action, action
from campaigns.core.forms.fields import PickMany
from campaigns.core.journal.change import Change
from campaigns.core.journal.kinds import HUNTER_ROLL
from campaigns.core.state.pieces import Hunter
from campaigns.core.state.roll_record import Roll
from campaigns.core.state.table import Table
from campaigns.core.util.refusals import AlreadyDone, Forbidden, Refusal
from campaigns.models import Entry
from campaigns.play.chapters import is_of_this_chapter
from campaigns.rules.reckoning.skill_test import MOST_REROLLED, PoolTest, rerolled
from rolls import dice, real_dice
from rolls.games.reckoning.kinds import REROLLED
from rolls.games.reckoning.names import KEY
from rolls.games.reckoning.tracks import change_track, say_track
from rolls.throwing import refuse_while_paused, revise, standing_roll


def why_no_reroll(table: Table, entry: Entry, roll: Roll[PoolTest]) -> str:
    """This needs only the entry and the table, so that the card can use it to offer the reroll or say why not."""
    if not table.rules.willpower_rerolls:
        return "This table plays without Willpower rerolls."
    if entry.void or roll.first_throw or roll.chosen:
        return "That roll is settled."
    if roll.dealt:
        return "The damage has been dealt, so it is too late to reroll."
    if roll.held:
        return "A private roll moves nothing yet, so it cannot spend Willpower."
    if not is_of_this_chapter(table, entry, roll):
        return "That roll belongs to an earlier scene or session."
    sheet = table.get(Hunter, entry.hunter).sheet
    if roll.verdict.outcome == "despair" and not sheet.despair:
        return "Its Despair is over, so it is too late to reroll."
    if sheet.willpower.wholly_aggravated:
        return "Wholly Aggravated Willpower cannot pay for a reroll."
    return ""


@action("reroll", players=True, game=KEY)
class Reroll(Action):
    template = "rolls/games/reckoning/reroll.html"
    title = "Willpower reroll"
    previews = True
    submit = "Reroll for 1 Willpower"

    def prepare(self) -> None:
        latest = None if "entry" in self.args else self.table.latest(HUNTER_ROLL, self.named.hunter.key)
        if "entry" not in self.args:
            if not latest:
                raise Refusal(f"{self.named.hunter.name} has not rolled yet.")
            self.args["entry"] = latest.key
        self.roll: Roll[PoolTest] = standing_roll(self, HUNTER_ROLL)
        self._check()
        messages = {"required": "Tap the dice to throw again.", "invalid_choice": "Only ordinary dice can be rerolled."}
        places = enumerate(self.roll.throw.faces)
        self.fields["dice"] = PickMany(f"Up to {MOST_REROLLED} dice", places, required=True, error_messages=messages)
        # Someone who may enter real dice rerolls them by hand too. Otherwise the server throws the new dice.
        self.by_hand = bool(self.roll.entered and (self.visit.is_gm or self.table.rules.real_dice))
        self.real = (min(len(self.so_far("dice") or ()), MOST_REROLLED), 0) if self.by_hand else (0, 0)
        self.fields.update(real_dice.die_fields(self.game.rolling, self.real, self.roll.entered))

    def _check(self) -> None:
        if not self.visit.acts_for(self.named.entry.hunter):
            raise Forbidden("You can reroll only your own hunter’s dice.")
        if self.roll.first_throw:
            raise AlreadyDone("That roll has had its reroll.")
        if reason := why_no_reroll(self.table, self.named.entry, self.roll):
            raise Refusal(reason)
        latest = self.table.latest(HUNTER_ROLL, self.named.entry.hunter)
        if not latest or latest.key != self.named.entry.key:
            raise Refusal("Only a hunter’s latest roll can be rerolled.")

    def clean_dice(self) -> set[int]:
        if len(self.cleaned_data["dice"]) > MOST_REROLLED:
            raise ValidationError(f"Pick at most {MOST_REROLLED} dice.")
        return set(map(int, self.cleaned_data["dice"]))

    def perform(self, change: Change) -> None:
        refuse_while_paused(change)
        hunter, old = self.table.get(Hunter, self.named.entry.hunter), self.roll.throw
        entered = iter(real_dice.entered_throw(self.cleaned_data, self.real).faces)
        places, thrown_here = self.cleaned_data["dice"], set(self.roll.thrown_here)
        fields: dict[str, Any] = {"first_throw": old}
        fields["throw"] = rerolled(old, places, entered.__next__ if self.by_hand else dice.d10)
        if self.roll.entered:
            fields["thrown_here"] = tuple(sorted(thrown_here - places if self.by_hand else thrown_here | places))
        revise(change, self.named.entry, REROLLED, f"{hunter.name} rerolls for 1 Willpower", **fields)
        paid = change_track(change, hunter, "willpower", "marked", 1, "superficial", lasting=True)
        say_track(change, hunter, "willpower", paid)
