"""The dashboard's menus, and its list of first steps."""

from campaigns.core.actions.base import Action, Panel, action
from campaigns.core.actions.menus import menu_of
from campaigns.core.journal.change import Change
from campaigns.core.state.notices import Button


@action("menu")
class MainMenu(Panel):
    template = "views/menu.html"
    title = "The campaign"

    def prepare(self) -> None:
        self.menu = menu_of(self.table)


@action("add")
class AddMenu(Panel):
    title = "Add to the table"

    def buttons(self) -> list[Button]:
        return [
            Button("A foe", "edit-foe", opens=True, icon="foe"),
            Button("A clue", "edit-clue", opens=True, icon="clue"),
            Button("From the casebook", "find", opens=True, icon="book"),
            Button("A clock", "edit-clock", opens=True, icon="clock"),
            Button("A scene", "edit-scene", opens=True, icon="scene"),
        ]


@action("hide-checklist")
class HideChecklist(Action):
    title = submit = "Hide the first steps"

    def perform(self, change: Change) -> None:
        change.amend(self.table.room, checklist_hidden=True)
