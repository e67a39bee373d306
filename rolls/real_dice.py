"""Entering dice that were thrown on a real table, by number or by symbol."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.forms import BoundField

from campaigns.core.forms.fields import Fields, Pick, PickNumber
from campaigns.core.game_api.rolling import Rolling
from campaigns.rules.judging import Throw
from campaigns.templatetags.builtin import register


def how_field(rolling: Rolling) -> Pick:
    by_symbol = [("symbols", "Real, by symbol")] if rolling.symbols else []
    return Pick("Dice", [("", "Thrown here"), ("numbers", "Real, by number"), *by_symbol])


def die_fields(rolling: Rolling, dice: tuple[int, int], how: str) -> Fields:
    """A row of faces for each die of the pool."""
    colours = (("die", "Die", rolling.symbols), ("special", f"{rolling.special_name} die", rolling.special_symbols))
    fields: Fields = {}
    for count, (name, label, symbols) in zip(dice, colours, strict=True):
        for number in range(1, count + 1):
            options: dict[str, Any] = {"initial": None, "error_messages": {"required": "Tap what this die shows."}}
            fields[f"{name}_{number}"] = (
                Pick(f"{label} {number}", [(face, word) for word, face in symbols.items()], name, coerce=int, **options)
                if how == "symbols"
                else PickNumber(f"{label} {number}", range(1, 11), style=name, **options)
            )
    return fields


def entered_throw(values: Mapping[str, Any], dice: tuple[int, int]) -> Throw:
    faces, special = (
        [values[f"{name}_{n + 1}"] for n in range(count)] for name, count in zip(("die", "special"), dice, strict=True)
    )
    return Throw(faces=tuple(faces), special=tuple(special))


@register.filter
def die_rows(form: Iterable[BoundField]) -> list[BoundField]:
    """The fields in which real dice are entered."""
    return [field for field in form if field.name.startswith(("die_", "special_"))]
