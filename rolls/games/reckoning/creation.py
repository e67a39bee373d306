"""Making a Reckoning hunter. The spreads are advice, and block nothing."""

from collections.abc import Mapping
from typing import Any

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.translation import ngettext

from campaigns.core.forms.creation import CreationForm
from campaigns.core.forms.fields import Fields, Pick, PickNumber, ProseField, Words
from campaigns.rules.reckoning.creation import ATTRIBUTE_SPREAD, SKILL_SPREADS, nearest_skill_spread, shortfall
from campaigns.rules.reckoning.sheet import Sheet
from campaigns.rules.reckoning.traits import (
    ATTRIBUTE_GROUPS,
    ATTRIBUTES,
    CREED_FIELDS,
    REDEMPTIONS,
    SKILL_GROUPS,
    SKILLS,
)


def calling_fields() -> Fields:
    return {
        "concept": Words("Concept", help_text="Who they were before the hunt"),
        "creed": Pick("Creed", [(name, (name, field)) for name, field in CREED_FIELDS.items()], "list"),
        "drive": Pick("Drive", [(name, (name, f"Redemption: {way}")) for name, way in REDEMPTIONS.items()], "list"),
        "drive_wording": ProseField("The Drive in their own words", 2, help_text="An oath, say"),
        "ambition": Words("Ambition", help_text="Acting on it heals Aggravated Willpower"),
        "desire": Words("Desire"),
    }


def story_fields() -> Fields:
    return {"touchstones": ProseField("Touchstones", 3), "gear": ProseField("Gear", 3), "notes": ProseField("Notes", 5)}


def rating_field(name: str, **options: Any) -> PickNumber:
    return PickNumber(name, range(1 if name in ATTRIBUTES else 0, 6), style="dots", **options)


def _spread(spread: Mapping[int, int]) -> str:
    return ", ".join(f"{_in_words(count)} with {_dots(rating)}" for rating, count in spread.items())


def _in_words(count: int) -> str:
    """A count of traits is spelt out, so that it is not mistaken for a number of dots."""
    return str(apnumber(count))


def _dots(rating: int) -> str:
    return ngettext("%(count)d dot", "%(count)d dots", rating) % {"count": rating}


def _guide(what: str, ratings: Mapping[str, int], spread: Mapping[int, int]) -> str:
    off = shortfall(ratings.values(), spread)
    if not off:
        return f"{what} match the usual spread."
    steps = (
        f"{_in_words(abs(count))} {'more' if count > 0 else 'fewer'} with {_dots(rating)}"
        for rating, count in off.items()
    )
    return f"{what}: the usual spread has {', '.join(steps)}."


class NewHunter(CreationForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields.update(calling_fields() | story_fields())
        for name in (*ATTRIBUTES, *SKILLS):
            self.fields[name] = rating_field(name, initial=2 if name in ATTRIBUTES else 0, required=False)

    def steps(self) -> list[tuple[str, str, list[tuple[str, list[Any]]]]]:
        """Each step's title, its guidance, and its groups of fields."""

        def groups(names: Mapping[str, Any]) -> list[tuple[str, list[Any]]]:
            return [(group, [self[name] for name in members]) for group, members in names.items()]

        skills = "; or ".join(map(_spread, SKILL_SPREADS.values()))
        return [
            ("Who they are", "", groups({"": ("name", *calling_fields())})),
            ("Attributes", f"The usual spread is {_spread(ATTRIBUTE_SPREAD)}.", groups(ATTRIBUTE_GROUPS)),
            ("Skills", f"The usual spreads are {skills}.", groups(SKILL_GROUPS)),
            ("What they hold on to", "", groups({"": story_fields()})),
        ]

    def advice(self) -> list[str]:
        skills = self.ratings(SKILLS)
        nearest = SKILL_SPREADS[nearest_skill_spread(skills.values())]
        return [_guide("Attributes", self.ratings(ATTRIBUTES), ATTRIBUTE_SPREAD), _guide("Skills", skills, nearest)]

    def sheet(self) -> Sheet:
        ratings = {name: rating for name in (*ATTRIBUTES, *SKILLS) if (rating := self.cleaned_data[name]) is not None}
        return Sheet.new(ratings, **{name: self.cleaned_data[name] for name in (*calling_fields(), *story_fields())})
