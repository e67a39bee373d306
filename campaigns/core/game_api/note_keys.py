"""How a game's numbers stand in a note's front matter. Every value there is text, or a list or mapping of texts."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from campaigns.core.journal.change import Change
from campaigns.core.state.pieces import Foe
from campaigns.rules.documents import Document


class ForeignFoe(NamedTuple):
    front_matter: dict[str, Any]
    text: str
    remarks: Sequence[str] = ()


class Doubt(NamedTuple):
    """Something on a sheet that a person should settle. Each choice is a value, with its words and a hint."""

    field: str
    words: str
    choices: Sequence[tuple[str, tuple[str, str]]]


def with_field(document: Document, name: str, value: Any) -> Any:
    """Raises ValueError for a value that does not fit."""
    return type(document).model_validate(document.model_dump() | {name: value})


class NoteKeys:
    """As it stands, each of `foe_keys` is a field of a foe's sheet."""

    foe_keys: Sequence[str] = ()
    # By a field of a hunter's sheet, the game's words for it, which may be typed in any case.
    terms: Mapping[str, Collection[str]] = {}
    # In words, what `foreign_foe` takes.
    foreign_foes = ""

    def written(self, sheet: Any) -> dict[str, Any]:
        """With no wounds, which are play's."""
        return {key: str(getattr(sheet, key)) for key in self.foe_keys}

    def read(self, sheet: Any, key: str, value: Any) -> Any:
        """The sheet with that value. Raises ValueError if it makes no sense."""
        return with_field(sheet, key, value)

    def update(self, change: Change, foe: Foe, key: str, value: Any) -> None:
        """Gives a stored foe a value that `read` has taken."""
        for name, new in self.read(foe.sheet, key, value):
            if new != getattr(foe.sheet, name):
                change.set(foe, f"sheet.{name}", new)

    def whole_sheet(self, sheet: dict[str, Any]) -> dict[str, Any]:
        """A hunter's, with whatever follows from the rest and need not be written."""
        return sheet

    def inferred(self, sheet: Any) -> Sequence[str]:
        """In sentences for a preview: what a hunter's sheet has that its note did not say."""
        return ()

    def doubts_about(self, sheet: Any) -> Sequence[Doubt]:
        """A preview asks them. The game's inbox must ask those that are left open."""
        return ()

    def with_answers(self, sheet: Any, answers: Mapping[str, str]) -> Any:
        """`answers` has a choice by the field of each doubt that is settled."""
        return sheet

    def foreign_foe(self, document: Any) -> ForeignFoe | None:
        """From another program's JSON file, if it holds a foe of this game."""
        return None
