"""What the GM has decided in the preview."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Choices:
    # The kind of page, or LEAVE_OUT, that is chosen for a folder and the folders inside it.
    kinds: Mapping[str, str] = field(default_factory=dict)
    # The `mark` of each file whose changes are to replace edits made in the casebook.
    replacing: Collection[str] = ()
    replaces_all: bool = False
    # The `mark` of each answer that the GM gave to the preview's questions.
    ticked: Collection[str] = ()

    def kind_for(self, folder: str) -> str:
        """A folder inherits the choice of the nearest one above it, but not that of the top folder."""
        while folder not in self.kinds and "/" in folder:
            folder = folder.rpartition("/")[0]
        return self.kinds.get(folder, "")
