"""What the GM does to a roll after the throw: correct it, reveal it, or let a private one count."""

from campaigns.actions.base import Action, action
from campaigns.basics.refusals import AlreadyDone
from campaigns.display.presenters import hunter_name, presents
from campaigns.journal import kinds, topics
from campaigns.journal.change import Change
from campaigns.journal.wording import verdict_of
from campaigns.models import Entry
from campaigns.rules.tests import Test
from campaigns.state.notices import Button, Notice
from campaigns.state.pieces import Hunter
from campaigns.state.prompts import Prompt
from campaigns.state.roll_record import Roll
from campaigns.state.table import Table
from campaigns.state.viewers import EVERYONE, GM_ONLY, Viewer
from campaigns.throws.throwing import revise, settle, take_the_turn, throw_for


@action("correct")
class Correct(Action):
    title = "Correct the roll"
    submit = "Judge it again"
    previews = True

    def prepare(self) -> None:
        self.roll = self.standing_roll(*kinds.JUDGED_ROLLS)
        faces = "The faces stay. A smaller pool drops its last dice; a larger one throws more."
        self.intro = f"{self.roll.headline}. {faces}"
        if self.roll.chosen or self.roll.dealt:
            self.intro += " If the outcome changes, its choice and its damage are taken back, to be settled again."
        self.fields.update(self.game.rolling.correction_fields(self.table.find(Hunter, self.entry.hunter), self.roll))

    def corrected(self) -> Test:
        fields = self.game.rolling.corrections(self.roll.test, self.values())
        return self.game.rolling.test_type.model_validate(self.roll.test.model_dump() | dict(fields))

    def summary(self) -> list[str]:
        return [f"{self.corrected().arithmetic} = {self.corrected().total}"]

    def perform(self, change: Change) -> None:
        test = self.corrected()
        if test == self.roll.test:
            raise AlreadyDone("Nothing was changed.")
        throw, text = throw_for(test, self.roll.throw), f"The GM corrected {self.roll.who}’s roll"
        old, verdict = self.roll.test, self.roll.verdict
        result = ", ".join(filter(None, (verdict.label, verdict.detail)))
        was = f"It was {old.title}: {old.arithmetic} = {old.total}. {result}."
        fields = {"test": test, "throw": throw, "corrected": True}
        if self.roll.entered:
            kept = [place for place in self.roll.thrown_here if place < len(throw.faces)]
            fields["thrown_here"] = (*kept, *range(len(self.roll.throw.faces), len(throw.faces)))
        revise(change, self.entry, kinds.CORRECTION, text, body=was, **fields)
        if self.roll.dealt and change.current.revises:
            change.say("What it dealt is taken back")
        elif self.roll.dealt:
            change.say("What it dealt stands. Undo that card to deal it afresh", to_gm=True)


@presents(topics.PRIVATE_ROLL)
def _private(table: Table, prompt: Prompt, viewer: Viewer) -> Notice:
    about, name = {"entry": prompt.entry}, hunter_name(table, prompt)
    buttons = [
        Button("Apply, keep hidden", "apply-roll", about, style="quiet"),
        Button("Reveal roll", "reveal-roll", about),
    ]
    title = f"You rolled in private for {name}" if prompt.audience == GM_ONLY else f"{name} rolled in private"
    result = topics.PRIVATE_ROLL.terms(prompt)["result"]
    return Notice(title, f"{result}. Nothing has followed yet.", buttons, icon="hidden")


def _let_it_count(change: Change, entry: Entry, roll: Roll) -> None:
    change.set(entry, "data.roll.held", False, lasting=True)
    take_the_turn(change, entry.hunter, roll)
    settle(change, entry)


@action("reveal-roll")
class RevealRoll(Action):
    title = submit = "Reveal the roll"

    def perform(self, change: Change) -> None:
        roll, entry = self.standing_roll(*kinds.JUDGED_ROLLS, kinds.LOOSE_ROLL), change.own(self.entry)
        if entry.audience == EVERYONE:
            raise AlreadyDone("That roll is public already.")
        text = f"Revealed: {roll.who}’s {roll.test.title}, {verdict_of(self.game, entry, roll).label}"
        change.log(kinds.REVEAL, text, hunter=entry.hunter, follows=entry, revises=roll.held, stays=True)
        change.set(entry, "audience", EVERYONE, lasting=True)
        if roll.held:
            _let_it_count(change, entry, roll)


@action("apply-roll")
class ApplyRoll(Action):
    title = submit = "Apply what follows"

    def perform(self, change: Change) -> None:
        roll, entry = self.standing_roll(kinds.HUNTER_ROLL), change.own(self.entry)
        if not roll.held:
            raise AlreadyDone("What follows from that roll has been applied.")
        text = f"{roll.who}’s private roll counts"
        change.log(kinds.REVEAL, text, audience=entry.audience, hunter=entry.hunter, follows=entry, revises=True)
        _let_it_count(change, entry, roll)
