"""Foes: adding, copying, revealing and putting them out of play."""

from campaigns.actions.base import Action, Panel, action
from campaigns.actions.editing import EditAction, under
from campaigns.basics.naming import next_name
from campaigns.basics.refusals import AlreadyDone, Refusal
from campaigns.forms.fields import NameField, ProseField, StatusField, Switch
from campaigns.journal import kinds
from campaigns.journal.change import Change
from campaigns.rules.documents import Document
from campaigns.state.pieces import Foe
from campaigns.state.viewers import EVERYONE


def add_copy(change: Change, foe: Foe, fresh_sheet: Document) -> None:
    name = next_name(foe.name, {other.name for other in change.table.all(Foe)})
    change.add(Foe(name=name, sheet=fresh_sheet, notes=foe.notes, picture=foe.picture, revealed=foe.revealed))
    change.say(name)


@action("foe")
class FoePanel(Panel):
    template = "dialogs/foe.html"

    def prepare(self) -> None:
        self.foe = self.subject(Foe)
        self.title = self.foe.name


@action("edit-foe")
class EditFoe(EditAction):
    def prepare(self) -> None:
        is_new = "foe" not in self.args
        self.title, self.submit = ("New foe", "Add foe") if is_new else ("Edit the foe", "Save")
        foe = Foe(name="?", sheet=self.game.foe_sheet_type()) if is_new else self.subject(Foe)
        if is_new:
            self.intro = "A name is enough. It stays hidden until you reveal it."
        elif foe.revealed:
            self.intro = "This foe is revealed, so everyone sees a change to its name at once."
        notes = ProseField("Notes", 3, help_text="Only you see these. Markdown works.")
        fields = {"name": NameField(), **under("sheet", self.game.foe_fields()), "notes": notes}
        self.edit(foe, fields, is_new=is_new, blank="name")

    def perform(self, change: Change) -> None:
        name = self.edited().model_dump()["name"]
        self.record(change, kinds.FOE, f"{'Added' if self.is_new else 'Changed'} the foe {name}")


@action("copy-foe")
class CopyFoe(Action):
    title = submit = "Duplicate"

    def perform(self, change: Change) -> None:
        foe = self.subject(Foe)
        change.log(kinds.FOE, f"Another like {foe.name}", audience=foe.audience)
        add_copy(change, foe, foe.sheet.unhurt())


@action("reveal-foe")
class RevealFoe(Action):
    title = "Reveal a foe"
    revealed = Switch("Players see it")

    def perform(self, change: Change) -> None:
        foe, revealed = self.subject(Foe), self.cleaned_data["revealed"]
        if foe.revealed == revealed:
            raise AlreadyDone(f"{foe.name} is {'revealed' if revealed else 'hidden'} already.")
        change.log(
            kinds.FOE, f"{foe.name} {'appears' if revealed else 'slips out of sight'}", audience=EVERYONE, told=revealed
        )
        change.set(foe, "revealed", revealed)


@action("bench-foe")
class BenchFoe(Action):
    title = "In or out of play"
    in_play = Switch("In play")

    def perform(self, change: Change) -> None:
        foe, in_play = self.subject(Foe), self.cleaned_data["in_play"]
        if foe.in_play == in_play:
            raise AlreadyDone(f"{foe.name} is {'in' if in_play else 'out of'} play already.")
        change.log(kinds.FOE, f"{foe.name} is {'back in' if in_play else 'out of'} play", audience=foe.audience)
        change.set(foe, "in_play", in_play)


@action("quarry")
class SetQuarry(Action):
    title = "The quarry"
    quarry = Switch("This is the quarry")

    def perform(self, change: Change) -> None:
        foe, quarry = self.subject(Foe), self.cleaned_data["quarry"]
        if quarry == (self.table.stage.quarry == foe.key):
            raise AlreadyDone("That is so already.")
        change.log(kinds.FOE, f"{foe.name} is {'' if quarry else 'no longer '}the quarry", audience=foe.audience)
        change.set(self.table.stage, "quarry", foe.key if quarry else "")


@action("status", players=True)
class SetStatus(Action):
    """For any sheet that has statuses. With `remove` in the query, takes one off."""

    submit = "Add status"

    def prepare(self) -> None:
        if not hasattr(self.creature.sheet, "statuses"):
            raise Refusal(f"{self.creature.name}’s sheet has no statuses.")
        self.title = f"{self.creature.name}: a status"
        self.fields["status"] = status = StatusField("Status", help_text="A tag. It has no effect on dice.")
        status.known += self.creature.sheet.statuses

    def perform(self, change: Change) -> None:
        creature, status, removing = self.creature, self.cleaned_data["status"], "remove" in self.args
        if removing != (status in creature.sheet.statuses):
            raise AlreadyDone("That is so already.")
        text = f"{creature.name} is {'no longer ' if removing else ''}{status}"
        if isinstance(creature, Foe):
            change.log(kinds.FOE, text, audience=creature.audience)
        else:
            change.log(kinds.SHEET, text, audience=EVERYONE, hunter=creature.key)
        change.apply(creature, "sheet.statuses", "exclude" if removing else "include", status)
