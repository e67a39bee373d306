"""What the GM has decided in the preview."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Choices:
    # By folder, for it and the folders in it: a kind of page, or LEAVE_OUT.
    kinds: Mapping[str, str] = field(default_factory=dict)
    # The `mark` of each file that wins where its page was edited here too.
    replacing: Collection[str] = ()
    replaces_all: bool = False
    # The `mark` of each answer to the preview's questions.
    ticked: Collection[str] = ()

    def kind_for(self, folder: str) -> str:
        """That of the top folder is for its own files alone."""
        while folder not in self.kinds and "/" in folder:
            folder = folder.rpartition("/")[0]
        return self.kinds.get(folder, "")
