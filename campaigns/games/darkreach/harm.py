"""Harm: by hand, dealt from a roll, or risked in Defy Danger."""

from typing import Any, cast

from campaigns.actions.base import Action, action
from campaigns.basics import limits
from campaigns.basics.refusals import AlreadyDone, Refusal
from campaigns.display.presenters import hunter_name, presents
from campaigns.forms.fields import Number, Pick, StatusField, Words, named, same
from campaigns.games.darkreach.names import KEY
from campaigns.games.darkreach.rolling import stakes_button
from campaigns.games.darkreach.topics import STAKES, SkillPicks, StoredStakes
from campaigns.journal import kinds
from campaigns.journal.change import Change, movement
from campaigns.models import Entry
from campaigns.rules.darkreach.sheet import SKILLS
from campaigns.rules.darkreach.test import LABELS, Stakes
from campaigns.state.notices import Button, Notice, dismissal
from campaigns.state.pieces import Foe, Hunter
from campaigns.state.prompts import Prompt
from campaigns.state.table import Table
from campaigns.state.viewers import EVERYONE, Viewer
from campaigns.throws.asking import CallForm

DOUBLED = "double"


def harm(change: Change, creature: Hunter | Foe, amount: int) -> None:
    """Players are told what a foe is dealt, but never its total."""
    step = change.step(creature, "sheet.harm", "add", amount)
    change.say(f"{creature.name}: harm {movement(step)}", to_gm=isinstance(creature, Foe))


def double_blow(change: Change, opportunity: Entry, blow: Entry, target: Hunter | Foe, amount: int) -> None:
    """An entry of its own, which is undone with the Opportunity or with the blow, and takes neither with it."""
    where: dict[str, Any] = {"audience": blow.audience, "hunter": blow.hunter, "follows": opportunity}
    change.log(kinds.DAMAGE, f"Double harm: {amount} more to {target.name}", needs=blow.key, **where)
    harm(change, target, amount)


def audience_for(creature: Hunter | Foe) -> str:
    return creature.audience if isinstance(creature, Foe) else EVERYONE


@action("harm", players=True, game=KEY)
class ChangeHarm(Action):
    submit = "Apply"
    amount = Number("Harm to add", -limits.AMOUNT, limits.AMOUNT, initial=1, help_text="A minus sign heals")

    def prepare(self) -> None:
        self.title = f"{self.creature.name}: harm"

    def perform(self, change: Change) -> None:
        creature, amount = self.creature, self.cleaned_data["amount"]
        if amount < 0 and not creature.sheet.harm:
            raise AlreadyDone(f"{creature.name} has no harm to heal.")
        deed = f"takes {amount}" if amount >= 0 else f"heals {min(-amount, creature.sheet.harm)}"
        text = f"{creature.name} {deed} harm"
        if isinstance(creature, Foe):
            change.log(kinds.DAMAGE, text, audience=creature.audience)
        else:
            change.log(kinds.DAMAGE if self.visit.is_gm else kinds.SHEET, text, audience=EVERYONE, hunter=creature.key)
        harm(change, creature, amount)


@action("deal-harm", game=KEY)
class DealHarm(Action):
    title = "Deal harm"
    submit = "Apply"

    def prepare(self) -> None:
        self.roll = self.standing_roll(kinds.HUNTER_ROLL)
        if self.roll.held:
            raise Refusal("That roll is private, and moves nothing until you reveal or apply it.")
        targets = named([*self.table.foes, *self.table.hunters])
        first = next((key for key, _ in targets if key == self.roll.test.foe), None)
        self.fields["target"] = Pick("To", targets, **({"initial": first} if first else {}))
        self.fields["amount"] = Number("Harm", 1, limits.AMOUNT, initial=1)
        self.intro = self.roll.headline + (
            ". Its Opportunity doubles this harm." if self.roll.chosen == DOUBLED else ""
        )

    def perform(self, change: Change) -> None:
        target, amount = self.table.creature(self.cleaned_data["target"]), self.cleaned_data["amount"]
        assert target
        text, audience = f"{self.roll.who} deals {amount} harm to {target.name}", audience_for(target)
        blow = change.log(
            kinds.DAMAGE, text, audience=audience or self.entry.audience, hunter=self.entry.hunter, follows=self.entry
        )
        harm(change, target, amount)
        change.apply(self.entry, "data.roll.dealt", "include", [blow.key, target.key, amount])
        if self.roll.chosen == DOUBLED and (opportunity := change.cause_of(self.entry, "data.roll.chosen")):
            double_blow(change, opportunity, blow, target, amount)


@action("defy-danger", game=KEY)
class DefyDanger(CallForm):
    title = "Defy Danger"

    def prepare(self) -> None:
        super().prepare()
        attacker = self.table.find(Foe, self.args.get("attacker", ""))
        if attacker:
            # A foe mostly goes for one hunter, where a hazard catches them all.
            self.initial = {"foe": attacker.key, "who": self.fields["who"].initial[:1]}
        self.fields["foe"].label = "The attacker"
        self.fields["skill"] = Pick("Skill", same(SKILLS), initial="Body")
        self.fields["why"] = Words("The threat", initial=f"{attacker.public_name} attacks" if attacker else "")
        self.fields["harm"] = Number("Harm at stake", 0, limits.AMOUNT, empty=0, initial=1)
        self.fields["status"] = StatusField(
            "Status at stake", required=False, help_text="Prone, Frightened, or your own"
        )
        self.order_fields(["who", "why", "skill", "tier", "harm", "status"])

    def picks(self) -> SkillPicks:
        values = self.cleaned_data
        stakes = StoredStakes(threat=values["why"], harm=values["harm"], status=values["status"])
        return cast(SkillPicks, super().picks()) | {"stakes": stakes}

    def why(self) -> str:
        return ": ".join(filter(None, ("Defy Danger", self.cleaned_data["why"])))


@presents(STAKES)
def _stakes(table: Table, prompt: Prompt, viewer: Viewer) -> Notice:
    terms = STAKES.terms(prompt)
    stakes = Stakes(**terms["stakes"])
    edit = Button("Edit", "apply-stakes", {"entry": prompt.entry}, opens=True, style="quiet", name="Edit the harm")
    title = f"{hunter_name(table, prompt)} defied danger: {LABELS[terms['outcome']]}"
    buttons = [dismissal(prompt, "Spare them"), edit, stakes_button(prompt.entry, stakes)]
    return Notice(title, stakes.threat, buttons, icon="harm")


@action("apply-stakes", game=KEY)
class ApplyStakes(Action):
    title = "What the danger does"
    submit = "Apply"
    harm = Number("Harm", 0, limits.AMOUNT, empty=0)
    status = StatusField("Status", required=False)

    def prepare(self) -> None:
        roll = self.standing_roll(kinds.HUNTER_ROLL)
        if not roll.test.stakes or roll.held:
            raise Refusal("That is not a Defy Danger roll that counts yet.")
        if roll.dealt:
            raise AlreadyDone("That has been applied.")
        self.initial = roll.test.stakes.suffered(roll.verdict.outcome).model_dump()
        self.intro = f"{roll.verdict.label}. At stake: {str(roll.test.stakes) or 'nothing named'}."

    def perform(self, change: Change) -> None:
        hunter, suffered = self.table.get(Hunter, self.entry.hunter), Stakes(**self.cleaned_data)
        text = f"{hunter.name} suffers {suffered}" if str(suffered) else f"{hunter.name} is unhurt"
        entry = change.log(kinds.DAMAGE, text, audience=self.entry.audience, hunter=hunter.key, follows=self.entry)
        if suffered.harm:
            harm(change, hunter, suffered.harm)
        if suffered.status:
            change.apply(hunter, "sheet.statuses", "include", suffered.status)
        change.apply(self.entry, "data.roll.dealt", "include", [entry.key, hunter.key, suffered.harm])
        for prompt in self.table.prompts(STAKES, entry=self.entry.key):
            change.answer(prompt)
