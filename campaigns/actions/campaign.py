"""The campaign's name and house rules, and the dashboard's menus."""

from campaigns.actions.base import Action, Panel, action
from campaigns.actions.editing import EditAction, under
from campaigns.forms.fields import NameField
from campaigns.journal import kinds
from campaigns.journal.change import Change
from campaigns.state.notices import Button
from campaigns.state.pieces import Rules


@action("menu")
class MainMenu(Panel):
    template = "dialogs/menu.html"
    title = "The campaign"


@action("add")
class AddMenu(Panel):
    title = "Add to the table"

    def buttons(self) -> list[Button]:
        return [
            Button("A foe", "edit-foe", opens=True, icon="foe"),
            Button("A clue", "edit-clue", opens=True, icon="clue"),
            Button("From the casebook", "find", opens=True, icon="book"),
            Button("A message", "message", opens=True, icon="message"),
            Button("A clock", "edit-clock", opens=True, icon="clock"),
            Button("A scene", "edit-scene", opens=True, icon="scene"),
        ]


@action("house-rules")
class EditHouseRules(EditAction):
    title = "House rules"
    intro = "A change counts from the next roll on. Old rolls stand as they were judged."

    def prepare(self) -> None:
        self.edit(self.table.get(Rules, "rules"), under("values", self.game.house_rule_fields()))

    def buttons(self) -> list[Button]:
        core = self.game.rules_type.model_validate(self.game.core_rules).model_dump()
        preset = {f"values.{name}": value for name, value in core.items()}
        return [Button("Core rules only", self.name, preset, hint="Turns the extras off")]

    def perform(self, change: Change) -> None:
        self.record(change, kinds.RULES, "The house rules changed")
        floor = self.game.tracker_floor(change.table)
        for key in self.game.trackers:
            if (below := floor - change.table.tracker(key).value) > 0:
                change.move(key, below)


@action("rename")
class Rename(Action):
    title = "Rename the campaign"
    new_name = NameField()

    def prepare(self) -> None:
        self.initial["new_name"] = self.table.name

    def perform(self, change: Change) -> None:
        change.rename(self.cleaned_data["new_name"])


@action("hide-checklist")
class HideChecklist(Action):
    title = submit = "Hide the first steps"

    def perform(self, change: Change) -> None:
        change.amend(self.table.room, checklist_hidden=True)
