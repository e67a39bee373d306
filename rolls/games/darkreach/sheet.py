"""Editing a Darkreach sheet."""

from campaigns.core.actions.base import action
from campaigns.core.actions.editing import EditAction, sheet_entry
from campaigns.core.forms.fields import Fields, NameField, Number, PickMany, PickNumber, ProseField
from campaigns.core.journal.change import Change
from campaigns.rules.darkreach.sheet import MOST_BONUS, SKILLS, TIERS
from rolls.games.darkreach.creation import knack_choices
from rolls.games.darkreach.names import KEY


@action("edit-sheet", players=True, game=KEY)
class EditSheet(EditAction):
    def sheet_fields(self) -> Fields:
        return {
            "name": NameField(),
            "sheet.patterns": ProseField("Patterns"),
            "sheet.gear": ProseField("Gear"),
            "sheet.notes": ProseField("Notes", help_text="Only this hunter’s player and the GM see the sheet"),
        }

    def prepare(self) -> None:
        self.title = self.named.hunter.name
        self.edit(self.named.hunter, self.sheet_fields())

    def perform(self, change: Change) -> None:
        self.record(change, text=f"{self.named.hunter.name}’s sheet changed", **sheet_entry(self.named.hunter))


@action("edit-traits", game=KEY)
class EditTraits(EditSheet):
    """Once a hunter is made, only the GM changes these traits."""

    def sheet_fields(self) -> Fields:
        return {
            "sheet.tier": PickNumber("Tier", TIERS),
            **{f"sheet.skills.{skill}": PickNumber(skill, range(6), style="dots") for skill in SKILLS},
            "sheet.knacks": PickMany("Knacks", knack_choices()),
            "sheet.bonus": Number("Bonus dice on the next roll", 0, MOST_BONUS, empty=0),
        }
