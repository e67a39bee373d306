"""The base of each game's form that plots its odds on the rules page."""

from fractions import Fraction
from typing import Any, ClassVar

from django import forms

from campaigns.core.util.registry import Registry


def number_menu(label: str, low: int, high: int, initial: int) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[(number, number) for number in range(low, high + 1)],
        coerce=int,
        initial=initial,
        error_messages=dict.fromkeys(("invalid_choice", "required"), f"{label} must be from {low} to {high}."),
    )


class Explorer(forms.Form):
    """A game's odds explorer. `lists` holds the names that its rules page tabulates."""

    pools: ClassVar[range]
    lists: ClassVar[dict[str, Any]]

    def odds(self, pool: int) -> dict[str, Fraction]:
        raise NotImplementedError


# Each game's explorer, by the game's key. A game that declares none has no rules page.
EXPLORERS: Registry[str, type[Explorer]] = Registry("odds explorer")
