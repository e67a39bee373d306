"""Editing a Reckoning sheet, and a foe's pools and weapons."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError

from campaigns.actions.base import Action, action
from campaigns.actions.editing import EditAction, ItemAction, sharing_numbers, sheet_entry, under
from campaigns.basics.refusals import AlreadyDone, Refusal
from campaigns.forms.fields import Fields, Menu, NameField, Number, Pick, PickNumber, Switch, Words, same
from campaigns.games.reckoning.creation import calling_fields, rating_field, story_fields
from campaigns.games.reckoning.damage import KINDS
from campaigns.games.reckoning.names import KEY
from campaigns.games.reckoning.pools import trait_fields
from campaigns.games.reckoning.tracks import change_track
from campaigns.journal import kinds
from campaigns.journal.change import Change
from campaigns.rules.reckoning import sheet as rules
from campaigns.rules.reckoning.traits import ATTRIBUTES, SKILLS


def _experience_fields() -> Fields:
    return {
        f"experience_{name}": Number(f"Experience {name}", 0, rules.MOST_EXPERIENCE, 0) for name in ("earned", "spent")
    }


PARTS: dict[str, Callable[[], Fields]] = {
    "calling": lambda: {"name": NameField(), **under("sheet", calling_fields())},
    "attributes": lambda: under("sheet.attributes", {name: rating_field(name) for name in ATTRIBUTES}),
    "skills": lambda: under("sheet.skills", {name: rating_field(name) for name in SKILLS}),
    "story": lambda: under("sheet", story_fields()),
    "experience": lambda: under("sheet", _experience_fields()),
}


@action("edit-sheet", players=True, game=KEY)
class EditSheet(EditAction):
    def prepare(self) -> None:
        part = self.args.get("part", "calling")
        if part not in PARTS:
            raise Refusal("The sheet has no such part.")
        self.title = f"{self.hunter.name}: {part}"
        self.edit(self.hunter, PARTS[part]())

    def perform(self, change: Change) -> None:
        self.record(change, text=f"{self.hunter.name}’s sheet changed", **sheet_entry(self.hunter))

    def write(self, change: Change, path: str, value: Any) -> None:
        super().write(change, path, value)
        attribute = path.removeprefix("sheet.attributes.")
        if track := rules.TRACK_OF_ATTRIBUTE.get(attribute):
            change_track(change, self.hunter, track, "resized", attribute, value)


@action("ambition", game=KEY)
class TickAmbition(Action):
    title = "Ambition"
    met = Switch("Acted on their Ambition")

    def perform(self, change: Change) -> None:
        hunter, met = self.hunter, self.cleaned_data["met"]
        if met == hunter.sheet.ambition_met:
            raise AlreadyDone("That is so already.")
        change.log(kinds.ROSTER, f"{hunter.name} has {'' if met else 'not '}acted on their Ambition", hunter=hunter.key)
        change.set(hunter, "sheet.ambition_met", met)


@action("specialty", players=True, game=KEY)
class EditSpecialty(ItemAction):
    path, item_type, noun = "specialties", rules.Specialty, "specialty"
    skill = Menu("Skill", same(SKILLS))

    def item_fields(self) -> Fields:
        return {"name": NameField("Specialty", help_text="It adds 1 die where it applies")}


class ItemWithAPool(ItemAction):
    def clean(self) -> None:
        if bool(self.cleaned_data.get("first")) != bool(self.cleaned_data.get("second")):
            raise ValidationError("A saved pool needs two traits. Pick both, or neither.")


@action("edge", players=True, game=KEY)
class EditEdge(ItemWithAPool):
    path, item_type, noun = "edges", rules.Edge, "Edge"
    intro = "Give it two traits to save its pool. It then appears among your rolls."

    def item_fields(self) -> Fields:
        return {"name": NameField(), "perks": Words("Perks"), **trait_fields(none="No saved pool")}


@action("merit", players=True, game=KEY)
class EditMerit(ItemAction):
    path, item_type, noun = "merits", rules.Merit, "advantage or flaw"

    def item_fields(self) -> Fields:
        dots = PickNumber("Dots", range(6), style="dots", initial=1)
        return {"name": NameField(), "dots": dots, "flaw": Switch("It is a flaw")}


@action("weapon", players=True, game=KEY)
class EditWeapon(ItemWithAPool):
    path, item_type, noun = "weapons", rules.Weapon, "weapon"

    def item_fields(self) -> Fields:
        kind = Pick("Kind", KINDS, help_text="Fire, firearms and blades are Aggravated")
        fields = {"name": NameField(), "rating": Number("Damage rating", 0, 10, empty=0, initial=1), "kind": kind}
        if "foe" in self.args:
            return fields
        pool = trait_fields(none="The usual")
        pool["second"].help_text = "A gun’s usual pool is Composure + Firearms, and a hand weapon’s Strength + Melee"
        return fields | pool


@action("foe-pool", game=KEY)
class EditPool(ItemAction):
    path, item_type, noun = "pools", rules.NamedPool, "pool"

    def item_fields(self) -> Fields:
        return {
            "name": NameField(help_text="Claws, Lurking, Charm"),
            "dice": Number("Dice", 1, rules.MOST_POOL, initial=5),
        }

    def apply(self, change: Change, *operation: Any) -> None:
        """The usual defence follows its pool through a change of name."""
        super().apply(change, *operation)
        for foe in sharing_numbers(self):
            if self.old and not self.removing and foe.sheet.defence_pool == self.old:
                change.set(foe, "sheet.defence", self.cleaned_data["name"])
