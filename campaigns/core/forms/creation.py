"""The base of each game's form for making a hunter."""

from collections.abc import Sequence

from django import forms

from campaigns.core.forms.fields import NameField
from campaigns.rules.documents import Document


class CreationForm(forms.Form):
    name = NameField()

    def sheet(self) -> Document:
        """The new hunter's sheet, once the form is valid."""
        raise NotImplementedError

    def advice(self) -> Sequence[str]:
        """Guidance on the values so far, which may be a half-made draft."""
        return ()

    def ratings(self, names: Sequence[str]) -> dict[str, int]:
        """The numbers now picked in these fields, leaving out any that are missing or wrong."""
        picked = {name: str(self[name].value()) for name in names}
        return {name: int(value) for name, value in picked.items() if value in tuple("012345")}
