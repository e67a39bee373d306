"""The seven Opportunities that a Critical Success may earn."""

from typing import ClassVar, cast

from django.core.exceptions import ValidationError

from campaigns.casebook.clues import reveal_clue
from campaigns.core.actions.base import Action, action
from campaigns.core.forms.fields import NameField, Pick, ProseField, Words, named, same
from campaigns.core.index.reader import Reader
from campaigns.core.journal import kinds
from campaigns.core.journal.change import Change
from campaigns.core.journal.wording import roll_of
from campaigns.core.rendering.presenters import hunter_name, presents
from campaigns.core.state.notices import Button, Notice, dismissal
from campaigns.core.state.pieces import Clue, Foe, Hunter
from campaigns.core.state.prompts import Prompt
from campaigns.core.state.table import Table
from campaigns.core.state.viewers import EVERYONE, GM, Viewer
from campaigns.core.util.keys import is_key
from campaigns.core.util.naming import stem_of
from campaigns.core.util.refusals import AlreadyDone, Refusal
from campaigns.models import Entry, StoredPiece
from campaigns.rules.darkreach.sheet import KNOCKED_STATUSES
from campaigns.rules.judging import count_dice
from rolls.games.darkreach.harm import DOUBLED, double_blow
from rolls.games.darkreach.kinds import OPPORTUNITY_TAKEN
from rolls.games.darkreach.names import INTRUSION, KEY
from rolls.games.darkreach.topics import BLOW, CLUE_OWED, MOTIVATION_OWED, OPPORTUNITY
from rolls.throwing import prompt_about, prompts_about

OFFERED_CLUES = 20


def _has_the_bonus(table: Table, prompt: Prompt) -> bool:
    return bool(table.get(Hunter, prompt.hunter).sheet.bonus >= table.rules.bonus_dice)


def _with_unknown_motivation(foes: list[Foe], others: list[Foe]) -> list[Foe]:
    """A motivation also counts as known if it is known for one of the `others` of the same kind."""

    def kind_and_motivation(foe: Foe) -> tuple[str, str]:
        return stem_of(foe.name), foe.sheet.motivation

    known = {kind_and_motivation(foe) for foe in others if foe.sheet.motivation_known and foe.sheet.motivation}
    return [foe for foe in foes if not foe.sheet.motivation_known and kind_and_motivation(foe) not in known]


def _departed_copies(table: Table) -> list[Foe]:
    """The foes that were removed from the table with their motivation known."""
    rows = StoredPiece.objects.filter(campaign=table.campaign_id, kind=Foe.kind, present=False)
    found = rows.filter(data__sheet__motivation_known=True, data__revealed=True).values_list("data", flat=True)
    return [cast(Foe, table.game.read_piece(Foe.kind, data)) for data in found]


@presents(OPPORTUNITY)
def _opportunity(table: Table, prompt: Prompt, viewer: Viewer) -> Notice:
    def button(label: str, name: str, hint: str, opens: bool = False, barred: str = "", warning: str = "") -> Button:
        option = Button(label, f"take-{name}", {"prompt": prompt.key}, warning or hint, opens, "option", barred)
        return option._replace(hint=warning, style="quiet") if viewer.is_gm else option

    rules, no_foe = table.rules, "" if table.known_foes else "No foe in sight"
    none_up = no_foe or ("Every foe is down" if all(foe.is_down for foe in table.known_foes) else "")
    no_more = "Held, and does not stack" if _has_the_bonus(table, prompt) else ""
    no_ticks = "" if table.tracker(INTRUSION).value else "The clock is at 0"
    all_known = "" if no_foe or _with_unknown_motivation(table.known_foes, table.known_foes) else "Each foe’s is known"
    no_harm = "Defy Danger deals none" if OPPORTUNITY.terms(prompt).get("defied") else no_foe
    buttons = [
        button("Bonus", "bonus", f"+{count_dice(rules.bonus_dice)} next roll", barred=no_more),
        button("Erase ticks", "ticks", f"Intrusion −{rules.erased_ticks}", warning=no_ticks),
        button("Spot a clue", "clue", "The GM gives one"),
        button("Double harm", "double", "From this roll", barred=no_harm),
        button("Knock a foe", "status", "Prone or Frightened", True, none_up),
        button("Motivation", "motivation", "Learn a foe’s", True, warning=all_known),
        button("An item", "item", "Lost, stolen or left", True),
    ]
    title = f"{hunter_name(table, prompt)} picks an Opportunity" if viewer.is_gm else "A critical! Pick an Opportunity."
    if viewer.page == "screen":
        return Notice("An Opportunity", "", buttons, "critical", urgent=True)
    return Notice(title, OPPORTUNITY.terms(prompt).get("earned_by", ""), buttons, "critical", urgent=not viewer.is_gm)


class Opportunity(Action):
    submit = "Take it"
    choice: ClassVar[str]

    def prepare(self) -> None:
        self.waiting = self.named.prompt(OPPORTUNITY)
        self.roller = self.table.get(Hunter, self.waiting.hunter)

    def perform(self, change: Change) -> None:
        self.roll_entry = change.entry(self.waiting.entry)
        text = f"{self.roller.name}’s Opportunity: {self.title.lower()}"
        change.log(
            OPPORTUNITY_TAKEN, text, audience=self.waiting.audience, hunter=self.roller.key, follows=self.roll_entry
        )
        change.answer(self.waiting)
        change.set(self.roll_entry, "data.roll.chosen", self.choice)
        self.take(change)

    def take(self, change: Change) -> None:
        raise NotImplementedError


@action("take-bonus", players=True, game=KEY)
class TakeBonus(Opportunity):
    title, choice = "A bonus to the next roll", "bonus"

    def take(self, change: Change) -> None:
        if _has_the_bonus(self.table, self.waiting):
            raise Refusal(f"{self.roller.name} holds a bonus already, and it does not stack. Pick another, or wait.")
        change.set(self.roller, "sheet.bonus", self.table.rules.bonus_dice)
        change.say(f"+{count_dice(self.table.rules.bonus_dice)} on the next roll")


@action("take-ticks", players=True, game=KEY)
class EraseTicks(Opportunity):
    title, choice = "Erase clock ticks", "ticks"

    def take(self, change: Change) -> None:
        change.move(INTRUSION, -self.table.rules.erased_ticks)


@action("take-clue", players=True, game=KEY)
class SpotClue(Opportunity):
    title, choice = "Spot a clue", "clue"

    def take(self, change: Change) -> None:
        change.add(prompt_about(self.roll_entry, CLUE_OWED))


@action("take-double", players=True, game=KEY)
class DoubleHarm(Opportunity):
    """Harm that the roll has dealt already is dealt once more; later harm is doubled as it is dealt."""

    title, choice = "Double harm", DOUBLED

    def take(self, change: Change) -> None:
        roll, opportunity = roll_of(self.game, self.roll_entry), change.current
        if roll.test.stakes:
            raise Refusal("Defy Danger deals no harm, so there is none to double. Pick another Opportunity.")
        for waiting in prompts_about(change, self.roll_entry):
            if waiting.topic == BLOW:
                change.set(waiting, "terms", waiting.terms | {"doubled": True})
        for blow, target_key, amount in roll.dealt:
            if target := self.table.creature(target_key):
                double_blow(change, opportunity, change.entry(blow), target, amount)


@action("take-status", players=True, game=KEY)
class KnockFoe(Opportunity):
    title, choice = "Knock a foe", "status"

    def prepare(self) -> None:
        super().prepare()
        self.fields["target"] = Pick("Which foe", named(foe for foe in self.table.known_foes if not foe.is_down))
        self.fields["status"] = Pick("They become", same(KNOCKED_STATUSES))

    def take(self, change: Change) -> None:
        foe, status = self.table.get(Foe, self.cleaned_data["target"]), self.cleaned_data["status"]
        if status in foe.sheet.statuses:
            raise Refusal(f"{foe.name} is {status} already. Pick another foe or status.")
        change.apply(foe, "sheet.statuses", "include", status)
        change.say(f"{foe.name} is {status}")


@action("take-motivation", players=True, game=KEY)
class LearnMotivation(Opportunity):
    """After a private roll, the motivation becomes a clue for that hunter alone, who may share it."""

    title, choice = "Learn a motivation", "motivation"

    def prepare(self) -> None:
        super().prepare()
        foes = self.table.known_foes
        unknown = _with_unknown_motivation(foes, [*foes, *_departed_copies(self.table)])
        if known := dict.fromkeys(stem_of(foe.name) for foe in foes if foe not in unknown):
            self.intro = f"Known already: {', '.join(known)}."
        self.fields["target"] = Pick("Whose", [*named(unknown), ("", "Someone else: ask the GM")])

    def take(self, change: Change) -> None:
        foe = self.table.find(Foe, self.cleaned_data["target"])
        if not (foe and foe.sheet.motivation):
            change.add(prompt_about(self.roll_entry, MOTIVATION_OWED, foe=foe.key if foe else ""))
        elif self.waiting.audience:
            reveal_clue(change, Clue(text=_motivation_line(foe, foe.sheet.motivation)), self.roller.key, change.current)
        else:
            tell_motivation(change, foe, foe.sheet.motivation)


@action("take-item", players=True, game=KEY)
class LoseItem(Opportunity):
    title, choice = "An item", "item"
    item = NameField("Which item")
    fate = Pick("It is", same(("lost", "stolen", "left behind")))

    def take(self, change: Change) -> None:
        change.say(f"{self.cleaned_data['item']} is {self.cleaned_data['fate']}")


def _motivation_line(foe: Foe | None, motivation: str) -> str:
    return f"{foe.public_name}’s motivation: {motivation}" if foe else f"A motivation: {motivation}"


def tell_motivation(change: Change, foe: Foe, motivation: str) -> None:
    change.set(foe, "sheet.motivation_known", True)
    change.say(_motivation_line(foe, motivation))


@presents(CLUE_OWED)
def _clue_owed(table: Table, prompt: Prompt, viewer: Viewer) -> Notice:
    give = Button("Reveal a clue", "give-clue", {"prompt": prompt.key}, opens=True)
    return Notice(
        f"{hunter_name(table, prompt)} spots a clue", "Reveal one, or type one.", [dismissal(prompt), give], "clue"
    )


@presents(MOTIVATION_OWED)
def _motivation_owed(table: Table, prompt: Prompt, viewer: Viewer) -> Notice:
    foe = table.find(Foe, MOTIVATION_OWED.terms(prompt)["foe"])
    tell = Button("Reveal a motivation", "give-motivation", {"prompt": prompt.key}, opens=True)
    title = f"{hunter_name(table, prompt)} learns {f'{foe.name}’s' if foe else 'a'} motivation"
    return Notice(title, "You have not written it down yet.", [dismissal(prompt), tell], "foe")


class Owed(Action):
    topic: ClassVar[str]

    def prepare(self) -> None:
        self.waiting = self.named.prompt(self.topic)
        name = hunter_name(self.table, self.waiting)
        self.intro = f"The roll was private, so only {name} is told." if self.waiting.audience else "Everyone is told."

    def roll_entry(self, change: Change) -> Entry:
        return change.entry(self.waiting.entry)


@action("give-clue", game=KEY)
class GiveClue(Owed):
    title, submit, topic = "Reveal a clue", "Reveal", CLUE_OWED

    def prepare(self) -> None:
        super().prepare()
        reader = Reader(self.table, GM)
        clues = reader.listings().filter(section=Clue.kind, is_public=False, known_to="")
        named_clue = key if is_key(key := self.data.get("prepared", "")) else ""
        offered = [*clues.order_by("-in_play", "pk")[:OFFERED_CLUES], *clues.filter(key=named_clue)]
        if hidden := list({row.key: row.title for row in reader.rows(offered)}.items()):
            self.fields["prepared"] = Pick("A prepared clue", hidden, "list", required=False)
        self.fields["typed"] = ProseField("Or a new one" if hidden else "The clue", 2)

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise ValidationError("Pick a clue, or type one.")

    def perform(self, change: Change) -> None:
        typed = self.cleaned_data["typed"]
        clue = Clue(text=typed) if typed else self.table.get(Clue, self.cleaned_data["prepared"])
        reveal_clue(change, clue, self.waiting.audience and self.waiting.hunter, self.roll_entry(change))
        change.answer(self.waiting)


@action("give-motivation", game=KEY)
class GiveMotivation(Owed):
    title, submit, topic = "Reveal a motivation", "Reveal", MOTIVATION_OWED
    motivation = Words("What they want", required=True)

    def perform(self, change: Change) -> None:
        motivation = self.cleaned_data["motivation"]
        foe = self.table.find(Foe, MOTIVATION_OWED.terms(self.waiting)["foe"])
        if self.waiting.audience:
            reveal_clue(
                change, Clue(text=_motivation_line(foe, motivation)), self.waiting.hunter, self.roll_entry(change)
            )
        else:
            change.log(
                kinds.CLUE_FOUND, "A motivation comes to light", audience=EVERYONE, follows=self.roll_entry(change)
            )
            change.say(_motivation_line(foe, motivation))
        change.answer(self.waiting)
        if foe:
            change.set(foe, "sheet.motivation", motivation)
            change.set(foe, "sheet.motivation_known", not self.waiting.audience)


@action("reveal-motivation", game=KEY)
class RevealMotivation(Action):
    title = submit = "Reveal the motivation"

    def perform(self, change: Change) -> None:
        foe = self.named.piece(Foe)
        if foe.sheet.motivation_known or not foe.sheet.motivation:
            raise AlreadyDone(f"{foe.name} has no hidden motivation.")
        change.log(kinds.CLUE_FOUND, "A motivation comes to light", audience=EVERYONE)
        tell_motivation(change, foe, foe.sheet.motivation)
