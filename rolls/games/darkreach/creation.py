"""Making a Darkreach hunter."""

from collections import Counter
from typing import Any

from django.core.exceptions import ValidationError

from campaigns.core.forms.creation import CreationForm
from campaigns.core.forms.fields import Pick, PickMany, ProseField
from campaigns.rules.darkreach.sheet import (
    KNACKS,
    SKILL_OF_KNACK,
    SKILL_USES,
    SKILLS,
    STARTING_ARRAY,
    Sheet,
    is_starting_array,
)

ARRAY = ", ".join(f"+{rating}" for rating in STARTING_ARRAY)


def knack_choices() -> list[tuple[str, str]]:
    return [(knack, f"{knack} ({skill})") for knack, skill in SKILL_OF_KNACK.items()]


class NewHunter(CreationForm):
    patterns = ProseField("Patterns", 2, help_text="The magic that your hunter can weave, if any")
    gear = ProseField("Gear", 2)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        bonuses = [(rating, f"+{rating}") for rating in range(4)]
        for skill, rating in zip(SKILLS, STARTING_ARRAY, strict=True):
            self.fields[skill] = Pick(
                skill, bonuses, "numbers", coerce=int, initial=rating, help_text=SKILL_USES[skill]
            )
            self.fields[f"knacks_{skill}"] = PickMany(f"{skill} Knacks", [(knack, knack) for knack in KNACKS[skill]])

    def skill_rows(self) -> list[tuple[Any, Any]]:
        return [(self[skill], self[f"knacks_{skill}"]) for skill in SKILLS]

    def advice(self) -> list[str]:
        missing = Counter(STARTING_ARRAY) - Counter(self.ratings(SKILLS).values())
        left = ", ".join(f"+{rating}" for rating in missing.elements())
        return [
            f"Spread {ARRAY} over the six Skills. Still to place: {left}." if left else f"All of {ARRAY} are placed."
        ]

    def clean(self) -> None:
        if not is_starting_array(self.ratings(SKILLS).values()):
            raise ValidationError(self.advice()[0])

    def sheet(self) -> Sheet:
        values = self.cleaned_data
        return Sheet(
            skills={skill: values[skill] for skill in SKILLS},
            knacks=tuple(knack for skill in SKILLS for knack in values[f"knacks_{skill}"]),
            patterns=values["patterns"],
            gear=values["gear"],
        )
