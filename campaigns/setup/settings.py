"""The campaign's name and house rules."""

from campaigns.core.actions.base import Action, action
from campaigns.core.actions.editing import EditAction, under
from campaigns.core.actions.menus import Heading, menu_item
from campaigns.core.forms.fields import NameField
from campaigns.core.journal import kinds
from campaigns.core.journal.change import Change
from campaigns.core.state.notices import Button
from campaigns.core.state.pieces import Rules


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


menu_item(Heading.KEEPING, "House rules", "settings", action="house-rules", order=10)
menu_item(Heading.KEEPING, "Rename", "edit", action="rename", order=80)
